#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/data/code_view.hpp"

namespace ima2ui::openui {
namespace {

class CodeBlock : public Widget {
public:
    void update(Node& node) override {
        code_ = node.text("codeString");
        view_.set_lines(plain_code(code_.string(), node.value("language").string()));
        view_.set_look(node.theme(), {.title = node.value("language")});
    }

    Widths widths(Node& node) override { return view_.widths(node.theme()); }
    Heights heights(Node& node, float width) override { return view_.heights(node.theme(), width); }
    void draw(Node& node) override { view_.draw(node.theme(), node.box(), node.value("codeString")); }

    bool takes_input() const override { return true; }
    Rect control(ImVec2 size, std::size_t /*part*/) const override { return view_.copy_button(size.x); }

private:
    Value code_;
    CodeView view_;
};

}  // namespace

void bind_code_block(Catalog& catalog) { catalog.bind("CodeBlock", widget<CodeBlock>()); }

}  // namespace ima2ui::openui
