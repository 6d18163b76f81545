#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/code_view.hpp"

namespace ima2ui::tools {
namespace {

std::size_t line_number(double given) { return static_cast<std::size_t>(std::clamp(given, 0.0, 1e9)); }

class CodeListing : public Widget {
public:
    void update(Node& node) override {
        const Sources sources{node.text("text"), node.value("before").is_nothing() ? Value() : node.text("before"),
                              node.value("language"), line_number(node.number("firstLine", 1))};
        if (!sources.same(sources_)) {
            sources_ = sources;
            view_.set_lines(read_lines());
        }
        CodeLook look{.title = node.value(node.value("label").is_nothing() ? "language" : "label"),
                      .has_numbers = true,
                      .most_rows = visible_rows(node)};
        const Value marks = list_in(node, "marks");
        left_out_.clear();
        std::size_t misplaced = 0;
        for (const Value& mark : marks.items()) {
            const std::size_t line = line_number(usable_number(mark.is_object() ? mark["line"] : mark).value_or(0));
            const Tint tint = mark["tone"].is_nothing() ? Tone::info : tint_in(node, "marks", mark["tone"]);
            if (!view_.has_line(line)) {
                ++misplaced;
            } else if (const auto [known, is_new] = look.marks.try_emplace(line, tint); !mark["note"].is_nothing()) {
                add_note(known->second, node.as_text(mark["note"], "marks"));
            }
        }
        left_out_.add(node, "marks", misplaced, "the text has no such 'line'");
        view_.set_look(node.theme(), std::move(look));
    }

    Widths widths(Node& node) override { return view_.widths(node.theme()); }
    Heights heights(Node& node, float width) override { return view_.heights(node.theme(), width); }

    void draw(Node& node) override {
        const Rect box = node.box();
        view_.draw(node.theme(), box, node.value("text"));
        left_out_.draw(node.theme(), {std::round(box.center().x), box.y, box.width / 2, node.theme().control_height});
    }

    bool takes_input() const override { return true; }
    Rect control(ImVec2 size, std::size_t /*part*/) const override { return view_.copy_button(size.x); }

private:
    struct Sources {
        Value text;
        Value before;
        Value language;
        std::size_t first_line = 1;

        bool same(const Sources& other) const {
            return text.same(other.text) && before.same(other.before) && language == other.language &&
                   first_line == other.first_line;
        }
    };

    /// A line may have several.
    static void add_note(LineMark& mark, const Value& note) {
        constexpr std::size_t enough = 4000;
        if (mark.note.string().size() < enough)
            mark.note = mark.note.is_defined() ? Value(mark.note.text() + "\n" + note.text()) : note;
    }

    CodeLines read_lines() const {
        const auto& [text, before, language, first] = sources_;
        if (before.is_defined()) return changed_code(before.string(), text.string(), language.string(), first);
        return language == "diff" ? patch_code(text.string(), first)
                                  : plain_code(text.string(), language.string(), first);
    }

    Sources sources_;
    CodeView view_;
    LeftOut left_out_;
};

}  // namespace

WidgetFactory code_widget() { return widget<CodeListing>(); }

}  // namespace ima2ui::tools
