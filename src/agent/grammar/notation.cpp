#include "src/agent/grammar/notation.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/definition/spelling.hpp"
#include "src/agent/grammar/numbers.hpp"
#include "src/agent/grammar/strings.hpp"

namespace ima2ui::agent::gbnf {
namespace {

constexpr std::size_t most_map_members = 16;
constexpr std::size_t deepest_data = 4;

std::vector<std::string> refused_keys(const Setup& setup) {
    // A strict renderer refuses the first two in a path.
    std::vector<std::string> keys{"constructor", "prototype"};
    // Before 1.0 these would make an object a binding or a call.
    if (setup.dialect != Dialect::v1_0 && !setup.has_statements()) keys.insert(keys.end(), {"path", "call"});
    return keys;
}

}  // namespace

Notation::Notation(const Setup& setup, Rules& rules)
    : format_(setup.format),
      rules_(rules),
      gap_(rules.add("gap", R"((" " | "\n" " "{0,24})?)")),
      comma_(rules.add("comma", R"("," )" + gap_)),
      key_(words_other_than(refused_keys(setup), "_", rules)),
      quoted_name_(rules.add("name", R"("\"" [a-zA-Z] [a-zA-Z0-9_]{0,40} "\"")")),
      text_(strings_for(string(""), rules)),
      scalar_(rules.add("scalar", either({text_, numbers_for(number(""), rules), R"("true")", R"("false")"}))) {
    const Expr step = rules.add("step", either({key_, "[0-9]"}));
    bare_path_ = rules.add("path", sequence({maybe(literal("/")), key_, repeated(R"("/" )" + step, 0, 3)}));
    if (format_ == Format::json) {
        binding_ = record("binding", {{detail::spelling_of(setup.dialect).path_key,
                                       sequence({literal("\""), maybe(bare_path_), literal("\"")})}});
    } else if (format_ == Format::express) {
        binding_ = rules.add("binding", sequence({literal("$"), maybe(bare_path_)}));
    } else {
        binding_ = rules.add("state", sequence({literal("$"), key_, maybe(R"("." )" + key_)}));
    }
    data_ = scalar_;
    for (std::size_t depth = 0; depth < deepest_data; ++depth) {
        data_map_ = map(data_);
        data_ = rules.add("data", either({scalar_, list("data-list", data_, 0, longest_data_list), data_map_}));
    }
}

Expr Notation::label(std::string_view name) const {
    const bool may_be_bare = format_ != Format::json && detail::is_identifier(name);
    return sequence({either({may_be_bare ? literal(name) : "", literal(Value(name).json())}), R"(":" " "?)"});
}

Expr Notation::enclosed(std::string_view opener, const Expr& content, std::string_view closer) const {
    return sequence({literal(opener), gap_, content, gap_, literal(closer)});
}

Expr Notation::separated(const Expr& item, std::size_t least, std::size_t most) {
    if (most == 0) return {};
    return sequence({item, repeated(sequence({comma_, item}), std::max<std::size_t>(least, 1) - 1, most - 1)});
}

Expr Notation::list(std::string_view hint, const Expr& item, std::size_t least, std::size_t most) {
    const Expr items = separated(rules_.add(std::string(hint) + "-item", item), least, most);
    return rules_.add(hint, either({least == 0 ? literal("[]") : "", enclosed("[", items, "]")}));
}

Expr Notation::map(const Expr& value) {
    const Expr name = either({format_ != Format::json ? key_ : "", sequence({literal("\""), key_, literal("\"")})});
    const Expr entry = rules_.add("entry", sequence({name, R"(":" " "?)", value}));
    return rules_.add("map", either({literal("{}"), enclosed("{", separated(entry, 1, most_map_members), "}")}));
}

Expr Notation::members(std::string_view hint, const std::vector<Member>& all) {
    // The members from one on: as the start of the list, and after another member.
    struct Rest {
        Expr first = empty_text;
        Expr later = empty_text;
    };
    const std::string rest_hint = std::string(hint) + "-rest";
    const Expr skip = literal(format_ == Format::openui ? "null" : "_");
    Rest by_name;
    Rest by_place;
    Expr early_event;
    for (std::size_t i = all.size(); i-- > 0;) {
        const Member& member = all[i];
        const auto add_rest = [&](const Expr& body) { return i > 0 ? rules_.add(rest_hint, body) : Expr(); };
        if (!member.gives_way_to_event) early_event.clear();
        const bool may_be_skipped = !member.is_required && i + 1 < all.size() && all[i + 1].is_placed;
        const Expr placed =
            either({sequence({either({member.value, may_be_skipped ? skip : ""}), by_place.later}), early_event});
        if (!member.event.empty()) early_event = sequence({member.event, by_name.later});

        const Expr named = sequence({member.label, member.value});
        const Expr after_comma = sequence({comma_, named});
        by_name = {either({sequence({named, by_name.later}), member.is_required ? "" : by_name.first}),
                   add_rest(sequence({member.is_required ? after_comma : maybe(after_comma), by_name.later}))};
        by_place = by_name;
        if (member.is_placed)
            by_place = {either({placed, by_name.first}), add_rest(either({sequence({comma_, placed}), by_name.later}))};
    }
    return by_place.first;
}

Expr Notation::object(std::string_view hint, const std::vector<Member>& all) {
    return rules_.add(hint, enclosed("{", members(hint, all), "}"));
}

Expr Notation::record(std::string_view hint, const std::vector<std::pair<std::string_view, Expr>>& all) {
    std::vector<Expr> parts;
    for (const auto& [name, value] : all)
        parts.insert(parts.end(), {parts.empty() ? empty_text : comma_, label(name), value});
    return rules_.add(hint, enclosed("{", sequence(parts), "}"));
}

}  // namespace ima2ui::agent::gbnf
