// A whole reply: its prose, and its one block. A second block could name the same surface as the first.

#include <ranges>

#include "protocol/definition/spelling.hpp"
#include "src/agent/grammar/catalog_rules.hpp"
#include "src/agent/grammar/strings.hpp"

namespace ima2ui::agent {
namespace gbnf {
namespace {

constexpr std::size_t most_lines_before = 16;
constexpr std::size_t most_lines_after = 3;
constexpr std::size_t most_data_writes = 12;
constexpr std::size_t most_direct_calls = 4;
constexpr std::size_t most_named_parts = 12;
constexpr std::size_t most_listed_components = 100;
constexpr std::size_t most_changeable_surfaces = 16;

class ReplyGrammar {
public:
    ReplyGrammar(const Setup& setup, const State& state)
        : setup_(setup), notation_(setup, rules_), catalog_(setup, notation_, rules_) {
        std::vector<std::string> taken;
        std::vector<Expr> latest;
        for (const Surface& surface : state.surfaces | std::views::reverse) {
            taken.push_back(surface.id);
            if (latest.size() < most_changeable_surfaces) latest.push_back(literal(Value(surface.id).json()));
        }
        // In OpenUI Lang a new root takes the place of the old one. Elsewhere the old children would be orphans.
        if (setup.has_statements()) taken.clear();
        new_name_ =
            rules_.add("surface-name", sequence({literal("\""), words_other_than(taken, "_-", rules_), literal("\"")}));
        if (!setup.has_statements()) shown_name_ = rules_.add("shown-surface", either(latest));
    }

    std::string text() {
        const Expr content = setup_.format == Format::json      ? json_block()
                             : setup_.format == Format::express ? express_block()
                                                                : openui_block();
        const Expr line = rules_.add("line", prose_line());
        const Expr breaks = rules_.add("breaks", R"("\n" "\n"?)");
        const Expr next_line = rules_.add("next-line", sequence({breaks, line}));
        const Expr block = rules_.add("block", sequence({content, repeated(next_line, 0, most_lines_after)}));
        const Expr prose = sequence({line, repeated(next_line, 0, most_lines_before - 1)});
        return rules_.text(
            sequence({either({block, sequence({prose, maybe(sequence({breaks, block}))})}), maybe(literal("\n"))}));
    }

private:
    /// It has no sign that could begin a tag, a fence, JSON or an assignment. It does not start as a command such as
    /// `surface(…)` or a comment does, nor with a space that could stand before one.
    static Expr prose_line() {
        const std::string never = R"(\x00-\x1F\x7F<=`{\x5B\x5D\u25C1)";
        return "[^" + never + R"(a-z/ \u00A0\uFEFF] [^)" + never + "]{0,600}";
    }

    /// Only at the top of the data model, where nothing can be in the way.
    Expr data_statement(std::string_view start) {
        return rules_.add("data-statement",
                          sequence({literal(start), notation_.key(), literal(" = "), notation_.data(), literal("\n")}));
    }

    /// Either all is nested, or the root names `part1`, `part2`… and exactly those follow. Then each shows once it is
    /// written, and yet no name can be missing or unused.
    Expr tree() {
        std::vector<Expr> forms{sequence({catalog_.root(), literal("\n")})};
        for (const auto& [type, part] : catalog_.root_containers()) {
            const auto name = [](std::size_t number) { return "part" + std::to_string(number); };
            std::vector<Expr> assignments{empty_text};
            for (std::size_t count = 1; count <= most_named_parts; ++count) {
                assignments.push_back(rules_.add(
                    "parts", sequence({assignments.back(), literal(name(count) + " = "), part, literal("\n")})));
            }
            Expr rest;
            for (std::size_t count = most_named_parts; count > 0; --count) {
                rest = rules_.add(
                    "names", sequence({literal(name(count)), either({sequence({literal("])\n"), assignments[count]}),
                                                                     sequence({literal(", "), rest})})}));
            }
            forms.push_back(sequence({literal(type + "(["), rest}));
        }
        return rules_.add("tree", sequence({literal("root = "), either(forms)}));
    }

    Expr express_block() {
        const Expr data = data_statement("$/");
        const Expr creation =
            sequence({literal("surface("), new_name_, literal(")\n"), repeated(data, 0, most_data_writes), tree()});
        const Expr update = sequence(
            {literal("surface("), shown_name_, literal(", update=true)\n"), repeated(data, 1, most_data_writes)});
        const Expr deletion = sequence({literal("deleteSurface("), shown_name_, literal(")\n")});
        const Expr change = rules_.add("change", either({creation, update, deletion}));
        const Expr calls = repeated(sequence({catalog_.direct_call(), literal("\n")}), 1, most_direct_calls);
        return sequence({literal("<a2ui>\n"), either({change, sequence({calls, maybe(change)})}), literal("</a2ui>")});
    }

    Expr openui_block() {
        return sequence({literal("```openui-lang\nsurface("), new_name_, literal(")\n"),
                         repeated(data_statement("$"), 0, most_data_writes), tree(), literal("```")});
    }

    Expr message(std::string_view kind, const std::vector<std::pair<std::string_view, Expr>>& body) {
        return notation_.record(kind, {{"version", literal(Value(name_of(setup_.dialect)).json())},
                                       {kind, notation_.record(std::string(kind) + "-body", body)}});
    }

    Expr data_message(const Expr& surface) {
        const auto write = [&](const Expr& path, const Expr& value) {
            return message("updateDataModel", {{"surfaceId", surface}, {"path", path}, {"value", value}});
        };
        return rules_.add(
            "data-message",
            either({write(literal(R"("/")"), notation_.data_map()),
                    write(sequence({literal("\"/"), notation_.key(), literal("\"")}), notation_.data())}));
    }

    Expr json_block() {
        const Expr gap = rules_.add("break", R"(("\n" " "{0,8})?)");
        const Expr comma = rules_.add("next", R"("," )" + gap);
        const auto more = [&](const Expr& item, std::size_t most) {
            return repeated(rules_.add("more", sequence({comma, item})), 0, most);
        };
        const Expr components =
            sequence({literal("["), gap, catalog_.root(), more(catalog_.listed_component(), most_listed_components),
                      gap, literal("]")});
        const Expr catalog_id = literal(Value(setup_.catalogs[0].id(setup_.dialect)).json());
        const Expr data = more(data_message(new_name_), most_data_writes / 2);
        const Expr creation =
            sequence({message("createSurface", {{"surfaceId", new_name_}, {"catalogId", catalog_id}}), data, comma,
                      message("updateComponents", {{"surfaceId", new_name_}, {"components", components}}), data});
        const Expr update =
            sequence({data_message(shown_name_), more(data_message(shown_name_), most_data_writes - 1)});
        const Expr change =
            rules_.add("change", either({creation, update, message("deleteSurface", {{"surfaceId", shown_name_}})}));

        // The ids are given, so that no two are the same.
        Expr calls;
        for (std::size_t number = most_direct_calls; number > 0; --number) {
            const Expr call =
                message("callRendererFunction", {{"functionCallId", literal("\"c" + std::to_string(number) + "\"")},
                                                 {"callFunction", catalog_.direct_call()}});
            calls = rules_.add("calls", sequence({call, maybe(sequence({comma, either({calls, change})}))}));
        }
        return sequence({literal("<a2ui-json>\n["), gap, either({change, calls}), gap, literal("]\n</a2ui-json>")});
    }

    const Setup& setup_;
    Rules rules_;
    Notation notation_;
    CatalogRules catalog_;
    /// A name that no surface has, and that of one which is shown. Both are quoted.
    Expr new_name_;
    Expr shown_name_;
};

}  // namespace
}  // namespace gbnf

std::string Processor::grammar(const GrammarOptions& options) const {
    const std::optional<RendererState>& state = options.state ? options.state : state_;
    const State none;
    return gbnf::ReplyGrammar(*setup_, state ? state->state() : none).text();
}

}  // namespace ima2ui::agent
