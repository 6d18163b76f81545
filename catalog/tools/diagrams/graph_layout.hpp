#pragma once

// Where the nodes and the edges of a Graph go.

#include <ima2ui/layout.hpp>

#include <span>
#include <vector>

namespace ima2ui::tools {

struct GraphEdge {
    std::size_t from = 0;
    std::size_t to = 0;
    /// 0 if it has no label.
    ImVec2 label_size{};
};

/// A node, or a place that an edge passes through.
struct GraphVertex {
    enum class Kind : std::uint8_t { node, bend, label };

    Kind kind = Kind::node;
    /// Of the node, or else of the edge.
    std::size_t index = 0;
    Rect rect{};
};

/// A piece of an edge, in the direction of the layers.
struct GraphSegment {
    std::size_t edge = 0;
    ImVec2 start{};
    ImVec2 end{};
    /// Whether the edge's target lies there. An edge that closes a cycle runs against the layers.
    bool has_arrow_at_start = false;
    bool has_arrow_at_end = false;
};

struct GraphLayer {
    /// In their order across the layer.
    std::vector<GraphVertex> vertices;
    /// Those that start here.
    std::vector<GraphSegment> segments;
    /// Along the layers' axis: where its vertices start, and where its segments end.
    float start = 0;
    float reach = 0;
};

struct GraphLayout {
    Axis axis = Axis::vertical;
    std::vector<GraphLayer> layers;
    std::vector<Rect> nodes;
    ImVec2 size;
    /// Edges that skip layers, past as many as it has room for.
    std::size_t edges_left_out = 0;
};

/// The layers follow one another along `axis`. Siblings keep the order of their edges. O(n log n).
GraphLayout lay_out_graph(std::span<const ImVec2> node_sizes, std::span<const GraphEdge> edges, Axis axis, float em);

}  // namespace ima2ui::tools
