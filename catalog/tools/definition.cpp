#include "catalog/tools/definition.hpp"

#include <ima2ui/basic_definition.hpp>
#include <ima2ui/tools_definition.hpp>

#include <algorithm>

namespace ima2ui {
namespace tools {

void define(CatalogDefinition& catalog, std::string name, std::string description, std::vector<Property> properties) {
    properties.push_back(number("weight").literal().describe("Its share of the room in a Row or a Column."));
    catalog.define({std::move(name), std::move(description), std::move(properties)});
}

Property bindable(Property property) {
    property.is_dynamic = true;
    return property;
}

/// Data, which may have any further members.
Property item(std::vector<Property> members) {
    Property shape = record("", std::move(members));
    shape.is_open = true;
    return shape;
}

Property tone() {
    Property property = string("tone").describe("Wherever there is a tone: a meaning, or any colour.");
    property.pattern = "^(neutral|info|success|warning|error|#[0-9a-fA-F]{6})$";
    return property;
}

Property disabled() { return boolean("disabled"); }

Property after_edit() { return action("action").describe("Of a field: runs once, when an edit or a drag has ended."); }

Property reference_lines(std::string name) {
    return bindable(list(std::move(name), item({number("value").required(), string("label"), tone()})));
}

namespace {

Property visible_rows_property(int fallback = 8) {
    return integer("visibleRows")
        .range(1, 1000)
        .defaults_to(fallback)
        .describe("How many rows show before it scrolls.");
}

Property filter() { return string("filter").describe("Shows only the rows that contain this text, in any case."); }

/// Before `weight`, which is last.
void add_properties(CatalogDefinition& catalog, std::string_view name, std::initializer_list<Property> more) {
    ComponentDefinition component = *catalog.find_component(name);
    component.properties.insert(std::ranges::find(component.properties, "weight", &Property::name), more);
    catalog.define(std::move(component));
}

void extend_basic(CatalogDefinition& catalog) {
    add_properties(catalog, "Image",
                   {number("width").describe("In px. With only one of width and height it keeps its shape."),
                    number("height"), boolean("pixelated").literal().defaults_to(false)});
    add_properties(catalog, "Button", {disabled()});
    for (const char* name : {"TextField", "CheckBox", "ChoicePicker", "Slider", "DateTimeInput"})
        add_properties(catalog, name, {disabled(), after_edit()});
}

void define_texts(CatalogDefinition& catalog) {
    define(catalog, "Label", "Plain text, never Markdown: for names, paths, values and coloured words.",
           {string("text").required(), tone(),
            choice("variant", {"body", "caption", "strong", "title", "code"}).defaults_to("body"),
            choice("overflow", {"wrap", "end", "middle"})
                .defaults_to("wrap")
                .describe("Or one line, cut there. Cut paths in the middle."),
            string("label").describe("Shown on its left, as for a read-only row of Properties."),
            boolean("selectable").literal().defaults_to(false)});
    define(catalog, "Code", "Source code with line numbers, or a change to it.",
           {string("text").required(),
            string("language").describe("Such as \"glsl\". With \"diff\" the text is a unified diff."),
            string("before").describe("The old text. With it, the changes show as a diff."),
            bindable(list("marks", item({number("line").required(), tone(), string("note")}))),
            number("firstLine").defaults_to(1), string("label"), visible_rows_property(24)});
}

void define_containers(CatalogDefinition& catalog) {
    define(catalog, "Properties",
           "A compact property grid: its inputs, Labels and ProgressBars get their label on the left. It may hold "
           "Sections, Columns and a template.",
           {children("children").required()});
    define(
        catalog, "Grid",
        "Equal cells, however many, usually a template's: an inventory or thumbnails. A null item is an empty slot.",
        {children("children").required(), integer("columns").range(1, 64).describe("By default as many as fit."),
         number("cellWidth").literal().defaults_to(96).describe("The least, in px, without columns."),
         number("slots").describe("Adds empty cells up to this number."),
         any("value").describe("The id of the selected item, or else its index. Two-way."),
         boolean("draggable").literal().defaults_to(false).describe("Dragging swaps two items in the template's list."),
         visible_rows_property(6), disabled(),
         action("action").describe(
             "Runs after a selection or a drag. Its context gets index, and after a drag from.")});
    define(
        catalog, "Layers", "Pins over a base, usually an Image: a map, an annotated screenshot, a count on an icon.",
        {child("base").required(), children("children").required(),
         bindable(list("bounds", number("").literal()))
             .describe("The left, top, right and bottom of the base, in the Pins' units. By default [0, 0, 1, 1].")});
    ComponentDefinition pin{"Pin",
                            "A dot, or its child, centred on x, y. With width alone it is a translucent disc, and with "
                            "height too a box whose top left is there. All are in the units of bounds.",
                            {number("x").required(), number("y").required(), string("label"), tone(), number("width"),
                             number("height"), child("child"), action("action").describe("Runs when it is pressed."),
                             number("weight").literal().describe("Its share of the room in a Row or a Column.")}};
    pin.allowed_parents = {"Layers"};
    catalog.define(std::move(pin));
}

void define_indicators(CatalogDefinition& catalog) {
    define(catalog, "ProgressBar", "How far something has come, or how full it is.",
           {number("value").describe("From 0 to max. Without it the bar only shows that work goes on."),
            number("max").defaults_to(1), string("label"), string("text").describe("Shown in place of the percentage."),
            tone().defaults_to("info")});
    define(catalog, "Badge", "A word or a count on a coloured ground.",
           {string("text").required(), tone().defaults_to("neutral"), string("icon").describe("The name of an Icon.")});

    Property color = string("color").literal().describe("As #RRGGBB.");
    color.pattern = "^#[0-9a-fA-F]{6}$";
    const Property series = record("", {bindable(list("values", number("").literal())).required(), string("label"),
                                        color, string_list("tones").describe("One for each bar.")});
    define(catalog, "Plot", "Series of numbers as lines or bars, or how they are distributed.",
           {list("series", series).range(1, 16).required(),
            choice("variant", {"line", "bar", "histogram", "horizontalBar"}).defaults_to("line"),
            string("label").describe("Its title."),
            string_list("labels").describe("The name of each position along a line or of each bar."),
            number("min").describe("The least value on the axis. By default it fits the data."), number("max"),
            string("unit").describe("Follows each number, as in \"ms\"."),
            integer("bins").range(1, 256).describe("How many bars a histogram has."),
            choice("size", {"small", "medium", "large"}).defaults_to("medium").describe("A small one has no axes."),
            bindable(list("x", number("").literal())).describe("Where each position of a line lies."), string("xLabel"),
            reference_lines("thresholds").describe("Lines across it, such as a budget."),
            action("action").describe("Runs when the user presses a position. Its context gets index and label.")});
}

void define_collections(CatalogDefinition& catalog) {
    const Property column = record(
        "", {string("key").literal().required().describe("The member of each row that it shows."), string("label"),
             choice("align", {"start", "center", "end"}).describe("By default numbers are at the end."),
             integer("decimals").range(0, 15),
             string("toneKey").literal().describe("Shows the cell as a Badge, whose tone is this member of the row."),
             boolean("sortable").literal().defaults_to(true),
             boolean("wrap").literal().describe("Long text wraps, where otherwise it is cut."),
             children("cell").describe(
                 "Any component for each cell, such as an input: a template over the same list as rows.")});
    define(
        catalog, "Table", "Rows of data, however many, that the user can sort and select.",
        {list("columns", column).range(1, 64).required(), bindable(list("rows", item({}))).required(),
         string("rowKey").literal().defaults_to("id").describe(
             "The member that identifies a row. A row without it is known by its index."),
         choice("selection", {"none", "single", "multiple"}).defaults_to("none").describe("Multiple has tick boxes."),
         bindable(list("value", one_of("", {string("").literal(), number("").literal()})))
             .describe("The keys of the selected rows. Two-way."),
         string("sortBy").describe("A column's key, after a minus sign for descending order. Two-way."), filter(),
         visible_rows_property(), action("action").describe("Runs when the user has changed the selection."),
         disabled()});

    const Property node =
        item({any("id"), string("label").required(), string("icon").describe("The name of an Icon."),
              string("detail").describe("Shown at the end of its row."), boolean("expanded").describe("At first."),
              tone(), list("children", item({})).describe("Items like this one.")});
    define(
        catalog, "Tree", "Nested items, however many, of which the user selects one.",
        {bindable(list("items", node)).required(),
         any("value").describe("The id of the selected item, or else its path of labels, as in \"a/b\". Two-way."),
         visible_rows_property(), action("action").describe("Runs when the user has selected an item."), disabled()});

    const Property entry = item({string("text").required(), choice("level", {"debug", "info", "warning", "error"}),
                                 string("time").describe("Shown before the text.")});
    define(catalog, "Log", "Lines of output, however many. It follows the newest until the user scrolls away.",
           {bindable(list("lines", one_of("", {string("").literal(), entry}))).required(), filter(),
            visible_rows_property()});

    define(
        catalog, "Section", "A heading that folds its child away.",
        {string("title").required(), child("child").required(), boolean("open").defaults_to(true).describe("Two-way."),
         string("detail").describe("Shown at the end of the heading.")});
}

void define_editors(CatalogDefinition& catalog) {
    define(
        catalog, "ColorEdit", "A colour to type or pick.",
        {checks(), string("label"),
         any("value").required().describe(
             "#RRGGBB, #RRGGBBAA, or a list of 3 or 4 numbers from 0 to 1. It is written back in the same form."),
         boolean("hdr").literal().defaults_to(false).describe("Adds an intensity, with which a list's numbers pass 1."),
         disabled(), after_edit()});
    define(catalog, "VectorField", "Up to four numbers side by side, to drag or type.",
           {checks(), string("label"),
            any("value").required().describe(
                "A number, a list of them, or an object with x, y, z and w. It is written back in the same form."),
            number("min").literal(), number("max").literal(),
            number("step").literal().defaults_to(0.01).describe("What a drag of one pixel adds, and the precision."),
            disabled(), after_edit()});

    const Property option = item({any("value").required(), string("label"), string("detail"), string("picture")});
    const Property options = bindable(list("options", one_of("", {string("").literal(), option})));
    define(catalog, "Select", "A drop-down for one of several options. A long one has a search.",
           {checks(), string("label"), any("value").required(), options.required(), string("placeholder"), disabled(),
            after_edit()});
    define(catalog, "AssetField",
           "A reference to one of the host's assets or entities, which the user searches for or drops on it.",
           {checks(), string("label"), any("value").required().describe("Its id or path."),
            string("kind").describe("Such as \"mesh\" or \"entity\"."), options.describe("Suggestions."), disabled(),
            after_edit()});
}

}  // namespace

CatalogDefinition extend(const CatalogDefinition& basic) {
    CatalogDefinition catalog = basic.extend("ima2ui:tools");
    extend_basic(catalog);
    define_texts(catalog);
    define_containers(catalog);
    define_indicators(catalog);
    define_collections(catalog);
    define_editors(catalog);
    return catalog;
}

}  // namespace tools

CatalogDefinition tools_definition() { return tools::extend(basic_definition()); }

}  // namespace ima2ui
