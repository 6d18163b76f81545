// Select and AssetField.

#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/picker.hpp"

namespace ima2ui::tools {
namespace {

std::vector<Option> options_in(const Value& list) {
    std::vector<Option> options;
    options.reserve(list.size());
    for (const Value& given : list.items()) {
        const auto first_of = [&](std::initializer_list<std::string_view> keys) {
            const auto* key =
                std::ranges::find_if(keys, [&](std::string_view one) { return !given[one].is_nothing(); });
            return key != keys.end() ? given[*key] : given;
        };
        if (given.is_defined())
            options.push_back({given["value"].is_null() ? given["value"] : first_of({"value", "id", "label", "name"}),
                               first_of({"label", "name", "value", "id"}), given["detail"], given["picture"]});
    }
    return options;
}

std::size_t index_of(std::span<const Option> options, const Value& value) {
    const auto is_it = [&](const Option& option) { return option.value == value || is_same_key(option.value, value); };
    return static_cast<std::size_t>(std::ranges::find_if(options, is_it) - options.begin());
}

class Select : public SelectField {
    void update_control(Node& node) override {
        const Value given = list_in(node, "options");
        if (!given.same(std::exchange(given_, given))) options_ = options_in(given);
        show_chosen(node, index_of(options_, node.value("value")));
    }

    Value given_;
};

class AssetField : public Picker {
public:
    explicit AssetField(std::shared_ptr<const AssetHooks> hooks) : hooks_(std::move(hooks)) {}

private:
    static Option option_of(const AssetInfo& asset) {
        return {asset.id, asset.name.empty() ? asset.id : Value(asset.name), asset.detail, asset.picture};
    }

    void update_control(Node& node) override {
        const Theme& theme = node.theme();
        const Value& value = node.value("value");
        kind_ = node.text("kind");
        suggestions_ = options_in(list_in(node, "options"));
        is_set_ = !value.is_nothing() && value != "";
        const std::optional<AssetInfo> found =
            is_set_ && hooks_->find ? hooks_->find(kind_.string(), value) : std::nullopt;
        is_missing_ = is_set_ && hooks_->find && !found;
        const std::size_t suggested = index_of(suggestions_, value);
        const Option shown = found                             ? option_of(*found)
                             : suggested < suggestions_.size() ? suggestions_[suggested]
                                                               : Option{value, value};
        show(theme, shown.label, theme.words->none, shown.label == value ? Ellipsis::middle : Ellipsis::end);
        thumbnail_.set(theme, "value", shown.picture, Value());
        icon_.set_name(is_missing_ ? "warning" : "attachFile");
        searched_.reset();
    }

    void draw_control(Node& node, const Rect& rect) override {
        const Theme& theme = node.theme();
        Rect field = rect;
        const Rect clear =
            take_right(field, is_set_ && rect.width > 3 * rect.height ? std::round(rect.height * 0.8F) : 0);
        const Press state = press(0, field);
        if (hooks_->from_payload && !state.disabled) accept_drop(node);
        if (state.pressed) {
            search(node, "");
            list_.open(theme, options_, index_of(options_, node.value("value")), OptionFlyout::Search::by_owner);
        }
        draw_centered(search_icon_, paint(theme, field, state, list_.is_open(), rect.height + theme.hairline),
                      ems(theme, 0.9F), theme.muted);
        const Rect frame = inset({rect.x, rect.y, rect.height, rect.height}, 3 * theme.hairline, 3 * theme.hairline);
        if (!thumbnail_.draw_if_ready(node, frame, {Fit::contain, theme.control_rounding / 2}))
            draw_centered(icon_, frame, std::min(frame.width, ems(theme, 0.9F)),
                          is_missing_ ? theme.warning : theme.muted);
        if (clear.width > 0) draw_clear(node, clear);
        if (!list_.is_open()) return;
        if (searched_ != list_.query()) search(node, list_.query());
        if (const auto picked = list_.draw(node, rect, options_)) commit(node, options_[*picked].value);
    }

    void draw_clear(Node& node, const Rect& rect) {
        const Press state = press(1, rect);
        paint_hover(node.theme(), rect, state);
        draw_centered(clear_icon_, rect, ems(node.theme(), 0.8F),
                      state.hovered ? node.theme().text : node.theme().muted);
        if (state.pressed) commit(node, node.value("value").is_string() ? Value("") : Value(nullptr));
    }

    void accept_drop(Node& node) {
        if (!ImGui::BeginDragDropTarget()) return;
        const ImGuiPayload* payload = ImGui::GetDragDropPayload();
        const std::optional<AssetInfo> asset =
            payload != nullptr ? hooks_->from_payload(kind_.string(), *payload) : std::nullopt;
        if (asset && ImGui::AcceptDragDropPayload(payload->DataType) != nullptr) commit(node, asset->id);
        ImGui::EndDragDropTarget();
    }

    /// The agent's suggestions come first.
    void search(const Node& node, std::string_view query) {
        options_.clear();
        for (const Option& option : suggestions_) {
            if (has_text(option, query)) options_.push_back(option);
        }
        const std::size_t suggested = options_.size();
        const AssetMatches matches = hooks_->search ? hooks_->search(kind_.string(), query) : AssetMatches();
        for (const AssetInfo& asset : matches.assets) {
            const std::size_t same = index_of(std::span(options_).first(suggested), asset.id);
            (same < suggested ? options_[same] : options_.emplace_back()) = option_of(asset);
        }
        searched_ = matches.is_complete ? std::optional<std::string>(query) : std::nullopt;
        list_.forget(matches.is_complete ? "" : node.theme().words->searching);
        list_.mark(index_of(options_, node.value("value")));
    }

    /// The field, and once that is open, its options.
    Rect control(ImVec2 size, std::size_t part) const override {
        if (!list_.is_open()) return Field::control(size, 0);
        return part < options_.size() ? beside_field(size, list_.rect_of(part)) : Rect();
    }

    std::shared_ptr<const AssetHooks> hooks_;
    Value kind_;
    std::vector<Option> suggestions_;
    std::vector<Option> options_;
    /// The query that `options_` answers in full.
    std::optional<std::string> searched_;
    OptionFlyout list_;
    PictureView thumbnail_;
    IconShape icon_;
    IconShape search_icon_{"search"};
    IconShape clear_icon_{"close"};
    bool is_set_ = false;
    bool is_missing_ = false;
};

}  // namespace

WidgetFactory select_widget() { return widget<Select>(); }

WidgetFactory asset_field_widget(AssetHooks assets) {
    return widget_with<AssetField>(std::make_shared<const AssetHooks>(std::move(assets)));
}

}  // namespace ima2ui::tools
