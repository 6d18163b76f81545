#pragma once

#include "protocol/base/characters.hpp"

#include <algorithm>

namespace ima2ui::detail {

/// `start` is in lower case.
constexpr bool starts_in_any_case(std::string_view text, std::string_view start) {
    return std::ranges::equal(text.substr(0, start.size()), start, {}, to_lower);
}

/// What comes before the colon of a URI. Empty if the text has no scheme.
constexpr std::string_view uri_scheme(std::string_view text) {
    const std::string_view scheme = text.substr(0, text.find(':'));
    const auto fits = [](char c) { return is_letter(c) || is_digit(c) || c == '+' || c == '-' || c == '.'; };
    const bool is_valid = scheme.size() < text.size() && is_letter(text[0]) && std::ranges::all_of(scheme, fits);
    return is_valid ? scheme : std::string_view();
}

/// The host and port of an http or https address. Empty for any other text, and for an address that programs would
/// read in different ways.
constexpr std::string_view web_host(std::string_view url) {
    if (!starts_in_any_case(url, "http://") && !starts_in_any_case(url, "https://")) return {};
    if (std::ranges::any_of(url, [](char c) { return is_ascii(c) && c < ' '; })) return {};
    url.remove_prefix(url.find("//") + 2);
    const std::string_view authority = url.substr(0, url.find_first_of("/?#"));
    if (authority.find_first_of("\\ ") != std::string_view::npos) return {};
    return authority.substr(authority.rfind('@') + 1);
}

}  // namespace ima2ui::detail
