#include "catalog/tools/definition.hpp"

#include <ima2ui/basic_definition.hpp>
#include <ima2ui/tools_definition.hpp>

namespace ima2ui {
namespace {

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

Property tone(const char* fallback) {
    return bindable(choice("tone", {"neutral", "info", "success", "warning", "error"})).defaults_to(fallback);
}

Property visible_rows() {
    return integer("visibleRows").range(1, 1000).defaults_to(8).describe("How many rows show before it scrolls.");
}

Property filter() { return string("filter").describe("Shows only the rows that contain this text, in any case."); }

void define_indicators(CatalogDefinition& catalog) {
    define(catalog, "ProgressBar", "How far something has come, or how full it is.",
           {number("value").describe("From 0 to max. Without it the bar only shows that work goes on."),
            number("max").defaults_to(1), string("label"), string("text").describe("Shown in place of the percentage."),
            tone("info")});
    define(catalog, "Badge", "A word or a count on a coloured ground.",
           {string("text").required(), tone("neutral"), string("icon").describe("The name of an Icon.")});

    Property color = string("color").literal().describe("As #RRGGBB.");
    color.pattern = "^#[0-9a-fA-F]{6}$";
    const Property series =
        record("", {bindable(list("values", number("").literal())).required(), string("label"), color});
    define(catalog, "Plot", "Series of numbers as lines or bars, or how they are distributed.",
           {list("series", series).range(1, 16).required(),
            choice("variant", {"line", "bar", "histogram"}).defaults_to("line"), string("label").describe("Its title."),
            string_list("labels").describe("The name of each position along a line or of each bar."),
            number("min").describe("The least value on the axis. By default it fits the data."), number("max"),
            string("unit").describe("Follows each number, as in \"ms\"."),
            integer("bins").range(1, 256).describe("How many bars a histogram has."),
            choice("size", {"small", "medium", "large"}).defaults_to("medium").describe("A small one has no axes.")});
}

void define_collections(CatalogDefinition& catalog) {
    const Property column = record(
        "", {string("key").literal().required().describe("The member of each row that it shows."), string("label"),
             choice("align", {"start", "center", "end"}).describe("By default numbers are at the end."),
             integer("decimals").range(0, 15),
             string("toneKey").literal().describe("Shows the cell as a Badge, whose tone is this member of the row."),
             boolean("sortable").literal().defaults_to(true)});
    define(catalog, "Table", "Rows of data, however many, that the user can sort and select.",
           {list("columns", column).range(1, 64).required(), bindable(list("rows", item({}))).required(),
            string("rowKey").literal().defaults_to("id").describe(
                "The member that identifies a row. A row without it is known by its index."),
            choice("selection", {"none", "single", "multiple"}).defaults_to("none"),
            bindable(list("value", one_of("", {string("").literal(), number("").literal()})))
                .describe("The keys of the selected rows. Two-way."),
            string("sortBy").describe("A column's key, after a minus sign for descending order. Two-way."), filter(),
            visible_rows(), action("action").describe("Runs when the user has changed the selection.")});

    const Property node =
        item({any("id"), string("label").required(), string("icon").describe("The name of an Icon."),
              string("detail").describe("Shown at the end of its row."), boolean("expanded").describe("At first."),
              list("children", item({})).describe("Items like this one.")});
    define(catalog, "Tree", "Nested items, however many, of which the user selects one.",
           {bindable(list("items", node)).required(),
            any("value").describe("The id of the selected item, or else its path of labels, as in \"a/b\". Two-way."),
            visible_rows(), action("action").describe("Runs when the user has selected an item.")});

    const Property entry = item({string("text").required(), choice("level", {"debug", "info", "warning", "error"}),
                                 string("time").describe("Shown before the text.")});
    define(catalog, "Log", "Lines of output, however many. It follows the newest until the user scrolls away.",
           {bindable(list("lines", one_of("", {string("").literal(), entry}))).required(), filter(), visible_rows()});

    define(
        catalog, "Section", "A heading that folds its child away.",
        {string("title").required(), child("child").required(), boolean("open").defaults_to(true).describe("Two-way."),
         string("detail").describe("Shown at the end of the heading.")});
}

void define_editors(CatalogDefinition& catalog) {
    define(catalog, "ColorEdit", "A colour to type or pick.",
           {checks(), string("label"),
            any("value").required().describe(
                "#RRGGBB, #RRGGBBAA, or a list of 3 or 4 numbers from 0 to 1. It is written back in the same form.")});
    define(catalog, "VectorField", "Up to four numbers side by side, to drag or type.",
           {checks(), string("label"),
            any("value").required().describe(
                "A number, a list of them, or an object with x, y, z and w. It is written back in the same form."),
            number("min").literal(), number("max").literal(),
            number("step").literal().defaults_to(0.01).describe("What a drag of one pixel adds, and the precision.")});
}

}  // namespace

CatalogDefinition tools::extend(const CatalogDefinition& basic) {
    CatalogDefinition catalog = basic.extend("ima2ui:tools");
    define_indicators(catalog);
    define_collections(catalog);
    define_editors(catalog);
    return catalog;
}

CatalogDefinition tools_definition() { return tools::extend(basic_definition()); }

}  // namespace ima2ui
