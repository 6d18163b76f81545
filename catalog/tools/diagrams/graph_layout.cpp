// K. Sugiyama, S. Tagawa and M. Toda, "Methods for Visual Understanding of Hierarchical System Structures", 1981: break
// the cycles, put the nodes in layers, order each layer to avoid crossings, and place them. It suits what agents show,
// which has a direction, and unlike a simulation of forces it gives the same picture each time.

#include "catalog/tools/diagrams/graph_layout.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ima2ui::tools {
namespace {

using Indices = std::vector<std::size_t>;

/// Each edge has one in each layer that it crosses, so a few long ones can make many.
constexpr std::size_t most_bends = 100'000;

class GraphPlacer {
public:
    GraphPlacer(std::span<const ImVec2> sizes, std::span<const GraphEdge> edges, Axis axis, float em)
        : edges_(edges),
          node_count_(sizes.size()),
          em_(em),
          along_(axis == Axis::vertical ? &ImVec2::y : &ImVec2::x),
          across_(axis == Axis::vertical ? &ImVec2::x : &ImVec2::y) {
        result_.axis = axis;
        for (std::size_t i = 0; i < sizes.size(); ++i) vertices_.push_back({GraphVertex::Kind::node, i, sizes[i]});
        // A label needs a layer of its own between the two ends.
        has_labels_ = std::ranges::any_of(
            edges, [](const GraphEdge& edge) { return edge.label_size.x > 0 || edge.from == edge.to; });
    }

    GraphLayout run() {
        assign_layers(break_cycles());
        for (std::size_t i = 0; i < edges_.size(); ++i) route(i);
        order_layers();
        place_across();
        place_along();
        return std::move(result_);
    }

private:
    struct Vertex {
        GraphVertex::Kind kind = GraphVertex::Kind::node;
        std::size_t index = 0;
        ImVec2 size{};
        std::size_t layer = 0;
        /// Of its centre, across its layer.
        double position = 0;
        Indices above{};
        Indices below{};
    };
    struct Link {
        std::size_t edge = 0;
        std::size_t upper = 0;
        std::size_t lower = 0;
    };

    std::size_t upper_of(std::size_t edge) const { return is_reversed_[edge] ? edges_[edge].to : edges_[edge].from; }
    std::size_t lower_of(std::size_t edge) const { return is_reversed_[edge] ? edges_[edge].from : edges_[edge].to; }

    /// A search in depth, from the roots first, turns each edge that leads back. Gives the nodes with the upper ones
    /// first.
    Indices break_cycles() {
        std::vector<Indices> outgoing(node_count_);
        std::vector<bool> is_reached(node_count_);
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            outgoing[edges_[i].from].push_back(i);
            if (edges_[i].from != edges_[i].to) is_reached[edges_[i].to] = true;
        }
        Indices starts(node_count_);
        std::iota(starts.begin(), starts.end(), 0);
        std::ranges::stable_partition(starts, [&](std::size_t node) { return !is_reached[node]; });

        enum class Visit : std::uint8_t { not_yet, open, done };
        std::vector<Visit> visits(node_count_, Visit::not_yet);
        is_reversed_.assign(edges_.size(), false);
        Indices finished;
        std::vector<std::pair<std::size_t, std::size_t>> path;
        for (const std::size_t start : starts) {
            if (visits[start] == Visit::not_yet) path.emplace_back(start, 0);
            while (!path.empty()) {
                const std::size_t node = path.back().first;
                visits[node] = Visit::open;
                if (path.back().second == outgoing[node].size()) {
                    visits[node] = Visit::done;
                    finished.push_back(node);
                    path.pop_back();
                    continue;
                }
                const std::size_t edge = outgoing[node][path.back().second++];
                is_reversed_[edge] = visits[edges_[edge].to] == Visit::open;
                if (visits[edges_[edge].to] == Visit::not_yet) path.emplace_back(edges_[edge].to, 0);
            }
        }
        std::ranges::reverse(finished);
        return finished;
    }

    void assign_layers(const Indices& from_top) {
        const std::size_t step = has_labels_ ? 2 : 1;
        std::vector<Indices> lower(node_count_);
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            if (edges_[i].from != edges_[i].to) lower[upper_of(i)].push_back(lower_of(i));
        }
        for (const std::size_t node : from_top) {
            for (const std::size_t next : lower[node])
                vertices_[next].layer = std::max(vertices_[next].layer, vertices_[node].layer + step);
        }
        // A root stands just above the nearest node that it leads to.
        const auto layer_of = [&](std::size_t node) { return vertices_[node].layer; };
        for (std::size_t node = 0; node < node_count_; ++node) {
            if (layer_of(node) == 0 && !lower[node].empty())
                vertices_[node].layer = layer_of(std::ranges::min(lower[node], {}, layer_of)) - step;
        }
    }

    void link(std::size_t edge, std::size_t upper, std::size_t lower) {
        vertices_[upper].below.push_back(lower);
        vertices_[lower].above.push_back(upper);
        links_.push_back({edge, upper, lower});
    }

    /// An edge from a node to itself goes to a place in the next layer, and back.
    void route(std::size_t edge) {
        const std::size_t top = vertices_[upper_of(edge)].layer;
        const bool is_loop = edges_[edge].from == edges_[edge].to;
        const std::size_t bottom = is_loop ? top + 2 : vertices_[lower_of(edge)].layer;
        if (bottom - top > 2 && vertices_.size() - node_count_ + bottom - top > most_bends) {
            ++result_.edges_left_out;
            return;
        }
        const std::size_t label_layer = edges_[edge].label_size.x <= 0   ? 0
                                        : is_reversed_[edge] && !is_loop ? bottom - 1
                                                                         : top + 1;
        std::size_t last = upper_of(edge);
        for (std::size_t layer = top + 1; layer < bottom; ++layer) {
            const bool is_label = layer == label_layer;
            vertices_.push_back({is_label ? GraphVertex::Kind::label : GraphVertex::Kind::bend, edge,
                                 is_label ? edges_[edge].label_size : ImVec2(), layer});
            link(edge, last, vertices_.size() - 1);
            last = vertices_.size() - 1;
        }
        if (!is_loop) link(edge, last, lower_of(edge));
    }

    double mean_position(const Indices& some, double fallback) const {
        double total = 0;
        for (const std::size_t one : some) total += vertices_[one].position;
        return some.empty() ? fallback : total / static_cast<double>(some.size());
    }

    /// The order of a search in depth has no crossings in a tree. Elsewhere each layer is then sorted by where the
    /// neighbours of its vertices are.
    void order_layers() {
        std::vector<bool> is_seen(vertices_.size());
        for (std::size_t root = 0; root < node_count_; ++root) {
            for (Indices open(vertices_[root].above.empty() ? 1 : 0, root); !open.empty();) {
                const std::size_t one = open.back();
                open.pop_back();
                if (is_seen[one]) continue;
                is_seen[one] = true;
                Vertex& vertex = vertices_[one];
                layers_.resize(std::max(layers_.size(), vertex.layer + 1));
                vertex.position = static_cast<double>(layers_[vertex.layer].size());
                layers_[vertex.layer].push_back(one);
                open.insert(open.end(), vertex.below.rbegin(), vertex.below.rend());
            }
        }
        if (std::ranges::all_of(vertices_, [](const Vertex& vertex) { return vertex.above.size() <= 1; })) return;
        sweep(5, [&](Indices& layer, Indices Vertex::* neighbours) {
            // One with no neighbour on that side stays after the vertex that it followed.
            double last = 0;
            for (const std::size_t one : layer)
                vertices_[one].position = last = mean_position(vertices_[one].*neighbours, last);
            std::ranges::stable_sort(layer, {}, [&](std::size_t one) { return vertices_[one].position; });
            for (std::size_t i = 0; i < layer.size(); ++i) vertices_[layer[i]].position = static_cast<double>(i);
        });
    }

    /// Downward first, and then up and down in turn.
    template <typename Visit>
    void sweep(int count, const Visit& visit) {
        for (int pass = 0; pass < count; ++pass) {
            const bool goes_down = pass % 2 == 0;
            for (std::size_t i = 0; i < layers_.size(); ++i)
                visit(layers_[goes_down ? i : layers_.size() - 1 - i], goes_down ? &Vertex::above : &Vertex::below);
        }
    }

    /// Moves each vertex as near to its neighbours as the others in its layer allow. That is an isotonic regression,
    /// which pooling the vertices that would overlap solves in one pass.
    void settle(const Indices& layer, Indices Vertex::* neighbours) {
        struct Pool {
            double sum = 0;
            double weight = 0;
            std::size_t end = 0;
        };
        std::vector<Pool> pools;
        std::vector<double> offsets;
        for (std::size_t i = 0; i < layer.size(); ++i) {
            const Vertex& vertex = vertices_[layer[i]];
            const double gap = 0.6 * em_;
            offsets.push_back(
                i == 0 ? 0 : offsets.back() + (vertices_[layer[i - 1]].size.*across_ + vertex.size.*across_) / 2 + gap);
            const double weight = (vertex.*neighbours).empty() ? 0.01 : 1;
            Pool pool{weight * (mean_position(vertex.*neighbours, vertex.position) - offsets[i]), weight, i + 1};
            for (; !pools.empty() && pools.back().sum / pools.back().weight > pool.sum / pool.weight; pools.pop_back())
                pool = {pool.sum + pools.back().sum, pool.weight + pools.back().weight, pool.end};
            pools.push_back(pool);
        }
        for (std::size_t i = 0; const Pool& pool : pools) {
            for (; i < pool.end; ++i) vertices_[layer[i]].position = pool.sum / pool.weight + offsets[i];
        }
    }

    /// It ends upward, so that a parent stands in the middle of its children.
    void place_across() {
        for (Vertex& vertex : vertices_) vertex.position = 0;
        sweep(6, [&](const Indices& layer, Indices Vertex::* neighbours) { settle(layer, neighbours); });
        double least = vertices_.empty() ? 0 : vertices_[0].position;
        for (const Vertex& vertex : vertices_) least = std::min(least, vertex.position - vertex.size.*across_ / 2);
        for (Vertex& vertex : vertices_) vertex.position -= least;
    }

    ImVec2 point(float along, double across) const {
        ImVec2 result;
        result.*along_ = along;
        result.*across_ = static_cast<float>(across);
        return result;
    }

    void place_along() {
        const float gap = (has_labels_ ? 1.0F : 1.8F) * em_;
        result_.nodes.resize(node_count_);
        result_.layers.resize(layers_.size());
        std::vector<Rect> rects(vertices_.size());
        float start = 0;
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            float depth = 0;
            for (const std::size_t one : layers_[i]) depth = std::max(depth, vertices_[one].size.*along_);
            for (const std::size_t one : layers_[i]) {
                const Vertex& vertex = vertices_[one];
                const float spare = vertex.kind == GraphVertex::Kind::node ? 0 : (depth - vertex.size.*along_) / 2;
                const ImVec2 corner = point(start + spare, vertex.position - vertex.size.*across_ / 2);
                rects[one] = {corner.x, corner.y, vertex.size.x, vertex.size.y};
                result_.layers[i].vertices.push_back({vertex.kind, vertex.index, rects[one]});
                if (vertex.kind == GraphVertex::Kind::node) result_.nodes[vertex.index] = rects[one];
                result_.size = {std::max(result_.size.x, rects[one].max().x),
                                std::max(result_.size.y, rects[one].max().y)};
            }
            result_.layers[i].start = start;
            result_.layers[i].reach = start + depth;
            start += depth + gap;
        }
        for (const Link& one : links_) add_segments(one, rects);
        for (std::size_t i = 0; i + 1 < layers_.size(); ++i) result_.layers[i].reach = result_.layers[i + 1].reach;
    }

    /// An edge runs straight through the depth of a layer, so that it bends only where there are no nodes.
    void add_segments(const Link& link, const std::vector<Rect>& rects) {
        const Vertex& upper = vertices_[link.upper];
        const Vertex& lower = vertices_[link.lower];
        GraphLayer& layer = result_.layers[upper.layer];
        const bool leaves_node = upper.kind == GraphVertex::Kind::node;
        const bool meets_node = lower.kind == GraphVertex::Kind::node;
        // An edge that leads back leaves and arrives beside the others.
        const double aside = is_reversed_[link.edge] ? 0.8 * em_ : 0;
        const double from = upper.position + (leaves_node ? aside : 0);
        const double to = lower.position + (meets_node ? aside : 0);
        const float exit = leaves_node ? rects[link.upper].max().*along_ : layer.start;
        const bool points_back = leaves_node && is_reversed_[link.edge];
        const bool has_stub = exit < layer.reach;
        if (has_stub) layer.segments.push_back({link.edge, point(exit, from), point(layer.reach, from), points_back});
        const ImVec2 end = point(result_.layers[lower.layer].start, to);
        layer.segments.push_back({link.edge, point(layer.reach, from), end, points_back && !has_stub,
                                  meets_node && !is_reversed_[link.edge]});
        if (edges_[link.edge].from == edges_[link.edge].to)
            layer.segments.push_back({link.edge, point(exit, from - 2 * aside), end});
    }

    std::span<const GraphEdge> edges_;
    std::size_t node_count_;
    float em_;
    float ImVec2::* along_;
    float ImVec2::* across_;
    bool has_labels_ = false;
    std::vector<bool> is_reversed_;
    /// The nodes come first.
    std::vector<Vertex> vertices_;
    std::vector<Link> links_;
    std::vector<Indices> layers_;
    GraphLayout result_;
};

}  // namespace

GraphLayout lay_out_graph(std::span<const ImVec2> node_sizes, std::span<const GraphEdge> edges, Axis axis, float em) {
    return GraphPlacer(node_sizes, edges, axis, em).run();
}

}  // namespace ima2ui::tools
