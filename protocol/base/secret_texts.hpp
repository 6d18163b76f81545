#pragma once

// Finding copies of secret texts, and masking them.

#include <ima2ui/value.hpp>

#include <functional>
#include <set>

namespace ima2ui::detail {

constexpr std::string_view secret_mask = "********";

/// A secret may be spelled like other things, so how hard to look depends on what a false match costs.
enum class Search : std::uint8_t {
    /// For data that is still in use. Numbers and texts of under four bytes are not sought, and one of under eight
    /// bytes only as a word of its own.
    cautious,
    /// For what people read. A text of under four bytes is sought as a word of its own, and a longer one anywhere.
    thorough,
};

class SecretTexts {
public:
    /// Every string and number in it.
    void add(const Value& secret);
    void add_all(const SecretTexts& others);
    /// As an array, and back.
    Value list() const;
    void add_listed(const Value& list);
    bool empty() const { return texts_.empty(); }
    bool contains(std::string_view text) const { return texts_.contains(text); }

    std::string masked_text(std::string_view text, Search search) const;
    /// What has no secret in it stays the `same`.
    Value masked_data(const Value& data, Search search) const;
    /// For messages, components and saved surfaces, which must still work: ids, paths and keywords stay.
    Value masked_message(const Value& message, Search search) const;
    std::string masked_statements(std::string_view statements, Search search) const;

private:
    enum class Part : std::uint8_t { code, data_in_code, data };

    Value masked(const Value& value, Search search, Part part) const;
    Value masked_scalar(const Value& value, Search search, Part part) const;
    Value masked_member(const Value& object, std::string_view key, Search search, Part part) const;
    /// The length of the secret that starts there, or 0.
    std::size_t match_at(std::string_view text, std::size_t at, Search search) const;
    bool is_start_of_one(std::string_view text) const;

    std::set<std::string, std::less<>> texts_;
    /// The longest first.
    std::set<std::size_t, std::greater<>> lengths_;
};

/// A string or a number in the text of statements.
struct StatementLiteral {
    Value value;
    /// The text ends within it, as it may while a statement is streamed.
    bool is_unfinished = false;
};

/// Statements with each literal replaced by what `replace` gives. One that stays the same keeps its spelling.
std::string with_literals_replaced(std::string_view statements,
                                   const std::function<Value(const StatementLiteral&)>& replace);

}  // namespace ima2ui::detail
