#pragma once

#include <ima2ui/dialect.hpp>
#include <ima2ui/value.hpp>

#include <limits>
#include <vector>

namespace ima2ui {

enum class Type : std::uint8_t {
    any,
    string,
    number,
    integer,
    boolean,
    array,
    object,
    one_of,
    /// Only a data binding, never a literal or a call.
    binding,
    child,
    children,
    action,
    checks,
    /// These two are only returned by functions: `{valid, code, message, severity}`, and void.
    validation_result,
    nothing,
};

/// A property of a component or an argument of a function. One definition serves validation and schema export.
/// Start from the functions below: `number("speed").range(0, 10).required()`.
struct Property {
    std::string name{};
    Type type = Type::any;
    std::string description{};
    bool is_required = false;
    /// Takes a data binding or a function call in place of a literal.
    bool is_dynamic = false;
    Value default_value{};
    /// An array of the values allowed, or undefined.
    Value choices{};
    /// Inclusive bounds on a number, or on the length of a string or an array.
    double minimum = -std::numeric_limits<double>::infinity();
    double maximum = std::numeric_limits<double>::infinity();
    /// JSON Schema's keywords for strings. Of the formats, "uri", "date", "time" and "date-time" are checked, and
    /// alternatives are separated by '|'.
    std::string pattern{};
    std::string format{};
    /// An object's members, an array's one item, or the alternatives of `one_of`.
    std::vector<Property> parts{};
    /// An object takes members beyond its parts. In OpenUI Lang, a slot takes data beside components, which its
    /// widget reads as the property's value.
    bool is_open = false;
    /// An object needs at least one of these members.
    std::vector<std::string> needs_one_of{};
    /// The dialects that have this property. Two of one name may share a list if their dialects differ.
    Dialect first_dialect = Dialect::v0_8;
    Dialect last_dialect = Dialect::v1_0;

    /// Each returns a changed copy.
    Property required() const;
    Property literal() const;
    Property describe(std::string text) const;
    Property defaults_to(Value value) const;
    Property range(double low, double high = std::numeric_limits<double>::infinity()) const;
    Property since(Dialect dialect) const;
    Property until(Dialect dialect) const;

    bool exists_in(Dialect dialect) const { return first_dialect <= dialect && dialect <= last_dialect; }
};

/// These take a literal, a data binding or a call, unless made `literal()`.
Property string(std::string name);
Property number(std::string name);
Property boolean(std::string name);
Property string_list(std::string name);
Property any(std::string name);

/// These are literals, though their parts need not be.
Property integer(std::string name);
Property choice(std::string name, std::initializer_list<Value> choices);
Property list(std::string name, Property item);
Property record(std::string name, std::vector<Property> members);
Property one_of(std::string name, std::vector<Property> alternatives);

/// The id of one component; a list of ids or a template; something to do; the rules of an input.
Property child(std::string name);
Property children(std::string name);
Property action(std::string name);
Property checks();

}  // namespace ima2ui
