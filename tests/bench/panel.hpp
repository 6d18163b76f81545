#pragma once

#include <ima2ui/ima2ui.hpp>

#include "src/headless/stage.hpp"
#include "src/standalone/look.hpp"

namespace ima2ui::bench {

inline constexpr ImVec2 tall_display{700, 4000};

/// A surface "s" on a stage.
struct Panel {
    explicit Panel(ImVec2 display, const standalone::Look& look = {},
                   const CatalogDefinition& catalog = basic_catalog())
        : catalog_id(catalog.id()), client({.catalogs = {catalog}}), stage(client, standalone::make_gui(look)) {
        stage.display = display;
    }

    void show(const Value& components, const Value& data) {
        client.process(Value::object(
            {{"version", "v1.0"},
             {"createSurface",
              Value::object(
                  {{"surfaceId", "s"}, {"catalogId", catalog_id}, {"components", components}, {"dataModel", data}})}}));
        stage.settle();
    }

    void frame(const std::function<void()>& after_surfaces = {}) {
        client.update(0.0);
        stage.frame(after_surfaces);
    }

    std::string catalog_id;
    Client client;
    headless::Stage stage;
};

struct Emitter {
    std::string name;
    bool is_on = false;
    float rate = 0;
};

std::vector<Emitter> emitters();
/// As a surface.
void show_emitters(Panel& panel);
/// The hand-written frame that ours are measured against: 400 controls.
void draw_by_hand(std::vector<Emitter>& all);

}  // namespace ima2ui::bench
