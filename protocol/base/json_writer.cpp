#include "protocol/base/json_writer.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace ima2ui {
namespace {

/// ECMA-262, Number::toString: the shortest digits that round-trip, with an exponent only outside 1e-6 … 1e21.
void append_double(std::string& out, double number) {
    if (!std::isfinite(number)) {
        out += "null";
        return;
    }
    std::array<char, 40> buffer{};
    const double magnitude = std::abs(number);
    const char* end = std::to_chars(buffer.data(), &buffer.back(), magnitude, std::chars_format::scientific).ptr;
    const std::string_view scientific(buffer.data(), end);
    const std::size_t e = scientific.find('e');
    int exponent = 0;
    std::from_chars(buffer.data() + e + (scientific[e + 1] == '+' ? 2 : 1), end, exponent);
    const std::string_view mantissa = scientific.substr(0, e);

    if (number < 0) out += '-';
    if (exponent < -6 || exponent > 20) {
        out.append(mantissa).append(exponent > 0 ? "e+" : "e").append(std::to_string(exponent));
        return;
    }
    std::string digits(mantissa);
    std::erase(digits, '.');
    if (exponent < 0) {
        out.append("0.").append(static_cast<std::size_t>(-exponent - 1), '0').append(digits);
    } else if (const auto whole = static_cast<std::size_t>(exponent) + 1; whole >= digits.size()) {
        out.append(digits).append(whole - digits.size(), '0');
    } else {
        out.append(digits, 0, whole).append(".").append(digits, whole);
    }
}

void append_number(std::string& out, const Value& number) {
    if (const auto natural = number.uint64()) {
        out += std::to_string(*natural);
    } else if (const auto negative = number.int64()) {
        out += std::to_string(*negative);
    } else {
        append_double(out, number.number());
    }
}

void append_string(std::string& out, std::string_view text) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, is_plain)) {
        out.append(1, '"').append(text) += '"';
    } else {
        // A host's strings may hold any bytes, and one that is not UTF-8 would make the whole text unreadable.
        out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
}

struct Writer {
    std::string& out;
    std::size_t indent;
    std::size_t max_size;

    void new_line(std::size_t depth) const {
        if (indent > 0) out.append("\n").append(depth * indent, ' ');
    }

    void write_container(const Value& value, std::size_t depth) const {
        out += value.is_array() ? '[' : '{';
        bool first = true;
        const auto begin_entry = [&] {
            if (!std::exchange(first, false)) out += ',';
            new_line(depth + 1);
            return out.size() <= max_size;
        };
        for (const Value& item : value.items()) {
            if (!begin_entry()) return;
            write(item, depth + 1);
        }
        for (const auto& [key, member] : value.members()) {
            if (!begin_entry()) return;
            append_string(out, key.string());
            out += indent > 0 ? ": " : ":";
            write(member, depth + 1);
        }
        if (!first) new_line(depth);
        out += value.is_array() ? ']' : '}';
    }

    void write(const Value& value, std::size_t depth) const {
        switch (value.kind()) {
            case Value::Kind::boolean: out += value.boolean() ? "true" : "false"; break;
            case Value::Kind::number: append_number(out, value); break;
            case Value::Kind::string: append_string(out, value.string().substr(0, max_size)); break;
            case Value::Kind::array:
            case Value::Kind::object: write_container(value, depth); break;
            default: out += "null";
        }
    }
};

}  // namespace

void detail::append_json(std::string& out, const Value& value, std::size_t max_size) {
    Writer{out, 0, max_size}.write(value, 0);
}

std::string Value::json(int indent) const {
    std::string out;
    Writer{out, indent > 0 ? static_cast<std::size_t>(indent) : 0, std::string::npos}.write(*this, 0);
    return out;
}

std::string Value::text() const {
    if (is_string()) return std::string(string());
    return is_nothing() ? std::string() : json();
}

}  // namespace ima2ui
