#pragma once

#include "src/inspector/panes/parts.hpp"

namespace ima2ui::inspector {

/// The data models at the playhead as trees, and for the selected path an editor and who writes and reads it.
class DataPane {
public:
    void draw(Ui& ui, Investigation& investigation, Rect rect);

private:
    struct Node {
        DataPlace place;
        Value value{};
        bool is_open = false;
        /// Above 0 for the line that stands for the parts of `place` that are not listed.
        std::size_t left_out = 0;
    };

    static std::string key_of(const DataPlace& place);
    void add(const DataPlace& place, const Value& value, const std::optional<DataPlace>& selected);
    void draw_tree(Ui& ui, Investigation& investigation);
    void draw_node(Ui& ui, Investigation& investigation, const Node& node, const Rect& rect);
    void draw_details(Ui& ui, Investigation& investigation);
    void draw_editor(Ui& ui, Investigation& investigation, const Value& value);

    std::vector<Node> nodes_;
    std::map<std::string, bool> opened_;
    std::map<std::string, std::size_t> listed_;
    std::pair<std::uint64_t, std::uint64_t> built_for_;
    bool is_stale_ = true;
    Reveal reveal_;

    /// In ems.
    float details_height_ = 12;
    std::pair<std::uint64_t, std::uint64_t> read_for_;
    std::vector<Reader> readers_;
    FieldText editor_;
    /// What the editor was filled from.
    std::optional<std::pair<DataPlace, Value>> edited_;
    std::string fault_;
};

}  // namespace ima2ui::inspector
