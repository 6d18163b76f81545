#pragma once

#include "src/agent/grammar/gbnf.hpp"
#include "src/agent/setup.hpp"

namespace ima2ui::agent::gbnf {

/// One member of an object, or one argument of a call.
struct Member {
    Expr value;
    bool is_required = false;
    /// What names it, with the sign before the value. Empty if it cannot be given by name.
    Expr label{};
    /// It can be given by its place.
    bool is_placed = false;
    /// Express lets a last event take the place of the optional choices before its own.
    Expr event{};
    bool gives_way_to_event = false;
};

/// The part of a format's grammar that no catalog has a say in: names, lists, data and paths.
class Notation {
public:
    Notation(const Setup& setup, Rules& rules);

    /// These match a name for a key or a state, and a quoted one for a surface, an event or a component.
    const Expr& key() const { return key_; }
    const Expr& quoted_name() const { return quoted_name_; }
    /// A path as it stands in a format string, and as a value.
    const Expr& bare_path() const { return bare_path_; }
    const Expr& binding() const { return binding_; }
    const Expr& text() const { return text_; }
    const Expr& scalar() const { return scalar_; }
    /// Any literal but null, and one that is an object.
    const Expr& data() const { return data_; }
    const Expr& data_map() const { return data_map_; }

    /// A key of an object, with its colon.
    Expr label(std::string_view name) const;
    Expr list(std::string_view hint, const Expr& item, std::size_t least, std::size_t most);
    /// An object whose keys the model makes up.
    Expr map(const Expr& value);
    /// Each of them at most once and in their order, with commas between them. Those by place come first.
    Expr members(std::string_view hint, const std::vector<Member>& all);
    Expr object(std::string_view hint, const std::vector<Member>& all);
    /// The same, for an object of which all members are required.
    Expr record(std::string_view hint, const std::vector<std::pair<std::string_view, Expr>>& all);

private:
    Expr enclosed(std::string_view opener, const Expr& content, std::string_view closer) const;
    Expr separated(const Expr& item, std::size_t least, std::size_t most);

    Format format_;
    Rules& rules_;
    /// At most one space, or a line break and its indent.
    Expr gap_;
    Expr comma_;
    Expr key_;
    Expr quoted_name_;
    Expr bare_path_;
    Expr binding_;
    Expr text_;
    Expr scalar_;
    Expr data_;
    Expr data_map_;
};

/// The most items of a list of data, and of components.
inline constexpr std::size_t longest_data_list = 64;
inline constexpr std::size_t longest_child_list = 16;

}  // namespace ima2ui::agent::gbnf
