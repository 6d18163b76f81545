#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/limits.hpp>

#include <memory>
#include <vector>

namespace ima2ui::detail {

/// The built-in matcher. It keeps the latest patterns compiled, and holds each match to `Limits::regex_work` and all
/// of them together to `Limits::regex_total_work`.
class RegexMatcher {
public:
    explicit RegexMatcher(const Limits& limits) : limits_(limits), reserve_(limits.regex_total_work) {}

    /// Whether the ECMAScript `pattern` occurs in `text`.
    Result<bool> match(std::string_view pattern, std::string_view text);
    /// Gives back a part of the work that matches have spent.
    void recover();

private:
    struct Pattern;

    const Limits& limits_;
    /// What is left for matches that take more than ordinary ones do.
    std::size_t reserve_;
    /// The oldest comes first.
    std::vector<std::shared_ptr<const Pattern>> patterns_;
};

}  // namespace ima2ui::detail
