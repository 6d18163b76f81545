#include "samples/editor/level.hpp"

#include <algorithm>
#include <array>
#include <random>

namespace sample {
namespace {

constexpr int cells = 72;
constexpr float cell_size = 3.2F;
/// Streets are this many cells apart.
constexpr int block = 6;
constexpr float town_radius = 42;

Asset house(std::string name, float height, unsigned walls, unsigned roof) {
    return {std::move(name),
            height + 1.5F,
            {{{}, {2.4F, height, 2.4F}, rgb(walls)},
             {{0, height, 0}, {2.9F, 1.4F, 2.9F}, rgb(roof), 4, 0.1F},
             {{0.5F, 0, 1.2F}, {0.6F, 1.2F, 0.08F}, rgb(0x5B3E2B)},
             {{1.2F, height - 1.1F, 0}, {0.08F, 0.6F, 1.1F}, rgb(0x3E5C7E)}}};
}

float center_of(int cell) { return (static_cast<float>(cell) - cells / 2.0F) * cell_size; }

}  // namespace

std::span<const Asset> all_assets() {
    static const std::array assets{
        house("cottage", 1.9F, 0xF1E4CB, 0xCF6148),
        house("townhouse", 3.3F, 0xE6C9A1, 0x56708F),
        Asset{
            "pine", 4, {{{}, {0.35F, 0.9F, 0.35F}, rgb(0x6B4A32)}, {{0, 0.7F, 0}, {2, 3.3F, 2}, rgb(0x3A8560), 6, 0}}},
        Asset{"oak",
              3.1F,
              {{{}, {0.4F, 1.2F, 0.4F}, rgb(0x6B4A32)},
               {{0, 1, 0}, {2.2F, 0.9F, 2.2F}, rgb(0x7DB356), 6, 1, 0.5F},
               {{0, 1.9F, 0}, {2.2F, 1.1F, 2.2F}, rgb(0x7DB356), 6, 0.45F}}},
        Asset{"boulder", 1.6F, {{{}, {1.6F, 1, 1.3F}, rgb(0xA3A9B3), 5, 0.55F}}},
        Asset{"crate", 1.5F, {{{}, {1, 1, 1}, rgb(0xCB9A5B)}, {{0, 0.4F, 0}, {1.06F, 0.2F, 1.06F}, rgb(0x8C6239)}}},
        Asset{"barrel",
              1.5F,
              {{{}, {1, 0.6F, 1}, rgb(0xA9713F), 8, 1, 0.8F}, {{0, 0.6F, 0}, {1, 0.6F, 1}, rgb(0xA9713F), 8, 0.8F}}},
        Asset{"lamp",
              2.6F,
              {{{}, {0.16F, 2.1F, 0.16F}, rgb(0x555D6E)},
               {{0, 2.1F, 0}, {0.5F, 0.5F, 0.5F}, rgb(0xFFE08A), 4, 1, 0.6F}}}};
    return assets;
}

const Asset& find_asset(std::string_view name) {
    static const Asset missing{"missing", 2.2F, {{{}, {1.5F, 1.5F, 1.5F}, rgb(0xF23DD2)}}};
    const auto found = std::ranges::find(all_assets(), name, &Asset::name);
    return found != all_assets().end() ? *found : missing;
}

Level::Level() {
    std::minstd_rand random(11);  // NOLINT(bugprone-random-generator-seed): it is the same level every time.
    const auto chance = [&] { return static_cast<float>(random() % 1000) / 1000; };
    for (int cell = 0; cell < cells * cells; ++cell) {
        const int column = cell % cells;
        const int row = cell / cells;
        Placement placement{{center_of(column), 0, center_of(row)}};
        const bool is_in_town = length(placement.position) < town_radius;
        if (is_in_town && (column % block == 0 || row % block == 0)) continue;
        constexpr std::array<std::size_t, 10> of_town{0, 0, 0, 1, 1, 3, 3, 5, 6, 7};
        constexpr std::array<std::size_t, 10> of_forest{2, 2, 2, 2, 2, 2, 3, 3, 3, 4};
        const std::size_t kind = (is_in_town ? of_town : of_forest)[random() % 10];
        if (kind > 1)
            placement = {placement.position + Vec3{chance() - 0.5F, 0, chance() - 0.5F} * 1.6F, 6 * chance(),
                         0.8F + 0.4F * chance()};
        const std::string& asset = all_assets()[kind].name;
        Prop prop{asset + "_" + std::to_string(props_.size()), asset, placement};

        const float fault = chance();
        if (fault < 0.015F) prop.asset += "_old";
        if (fault > 0.015F && fault < 0.035F) prop.placement.position.y = 2 + 3 * chance();
        if (fault > 0.035F && fault < 0.045F) prop.placement.scale = 2.2F + chance();
        props_.push_back(std::move(prop));
    }
    std::ranges::stable_sort(
        props_, {}, [](const Prop& prop) { return std::hypot(prop.placement.position.x, prop.placement.position.z); });
}

Mesh Level::mesh() const {
    Mesh mesh;
    add(mesh, {{0, -1, 0}, {cells * cell_size + 8, 1, cells * cell_size + 8}, rgb(0x86A868)});
    for (int cell = 0; cell < cells; cell += block) {
        const float along = center_of(cell);
        if (std::abs(along) >= town_radius) continue;
        const float span = 2 * std::sqrt(town_radius * town_radius - along * along);
        add(mesh, {{along, 0, 0}, {2.6F, 0.03F, span}, rgb(0xCDBFA3)});
        add(mesh, {{0, 0, along}, {span, 0.03F, 2.6F}, rgb(0xCDBFA3)});
    }
    for (const Prop& prop : props_) {
        const Asset& asset = find_asset(prop.asset);
        for (const Solid& solid : asset.solids) add(mesh, solid, prop.placement);
    }
    for (const Prop& prop : props_) {
        if (prop.placement.position.y > 0) add_shadow(mesh, prop.placement.position, 1.6F);
    }
    return mesh;
}

void Level::swap_in(std::vector<Change>& changes) {
    for (Change& change : changes) std::swap(props_[change.index], change.prop);
    ++revision_;
}

void Level::apply(std::vector<Change> changes) {
    if (changes.empty()) return;
    swap_in(changes);
    std::ranges::reverse(changes);
    undo_.push_back(std::move(changes));
}

void Level::amend(Change change) {
    props_[change.index] = std::move(change.prop);
    ++revision_;
}

void Level::undo() {
    if (undo_.empty()) return;
    swap_in(undo_.back());
    undo_.pop_back();
}

}  // namespace sample
