// The order of a component's properties is that of its arguments in a statement. What we add comes last.

#include <ima2ui/openui_definition.hpp>

namespace ima2ui {
namespace {

using Properties = std::vector<Property>;

void define(CatalogDefinition& catalog, const char* name, const char* description, Properties properties) {
    catalog.define({name, description, std::move(properties)});
}

Property bindable(Property property) {
    property.is_dynamic = true;
    return property;
}

Property word(const char* name, std::initializer_list<Value> choices) { return bindable(choice(name, choices)); }
Property data(const char* name, Property item) { return bindable(list(name, std::move(item))); }
Property numbers(const char* name) { return data(name, number("")); }
Property needed(const char* name) { return string(name).required(); }
/// The library marks what has a default as required.
Property preset(const Property& property, Value value) { return property.required().defaults_to(std::move(value)); }
Property or_data(Property slot) {
    slot.is_open = true;
    return slot;
}

/// `kinds` names the components that belong there. The data that they stand for may take their place.
Property one(const char* name, const char* kinds) { return or_data(child(name)).describe(kinds); }
Property several(const char* name, const char* kinds) { return or_data(children(name)).describe(kinds).required(); }
Property content(const char* name) { return children(name).required(); }

Property direction() { return word("direction", {"row", "column"}); }
Property emphasis() { return word("variant", {"primary", "secondary", "tertiary"}); }
Property button_size() { return word("size", {"extra-small", "small", "medium", "large"}); }
Property three_sizes() { return word("size", {"sm", "md", "lg"}); }
Property ground() { return word("variant", {"clear", "card", "sunk"}); }

Properties with_flex(Properties properties) {
    properties.insert(properties.end(),
                      {direction(), word("gap", {"none", "xs", "s", "m", "l", "xl", "2xl"}),
                       word("align", {"start", "center", "end", "stretch", "baseline"}),
                       word("justify", {"start", "center", "end", "between", "around", "evenly"}), boolean("wrap")});
    return properties;
}

void define_layout(CatalogDefinition& catalog) {
    define(catalog, "Stack", "Sets its children in a column or, with direction \"row\", side by side.",
           with_flex({content("children")}));
    Properties card = with_flex({content("children"), word("variant", {"card", "sunk", "clear"})});
    card.push_back(data("sources", record("", {needed("title"), needed("sourceName"), string("url")})));
    define(
        catalog, "Card",
        "A Stack on a panel. Cards in a row are equally wide. Its sources are listed at its foot, and its texts cite "
        "them as [1], [2]. The list of sources may come second, in place of variant: Card(children, sources).",
        card);
    define(catalog, "Tabs", "Pages of which one shows.", {several("items", "TabItem")});
    define(catalog, "TabItem", "A page: a unique value, the title on its tab, and its components.",
           {needed("value"), needed("trigger"), content("content")});
    define(catalog, "Accordion", "Sections of which one is unfolded.", {several("items", "AccordionItem")});
    define(catalog, "AccordionItem", "A section: a unique value, its heading, and its components.",
           {needed("value"), needed("trigger"), content("content")});
    define(catalog, "SectionBlock", "The parts of a long answer. The user can fold each, unless isFoldable is false.",
           {several("sections", "SectionItem"), boolean("isFoldable")});
    define(catalog, "SectionItem", "A part: a unique value, its heading, and its components.",
           {needed("value"), needed("trigger"), content("content")});
    define(catalog, "Steps", "Numbered instructions.", {several("items", "StepsItem")});
    define(catalog, "StepsItem", "One instruction.", {needed("title"), needed("details")});
    define(catalog, "Carousel", "Slides to page through. Each slide is a list of components.",
           {or_data(content("children")), word("variant", {"card", "sunk"})});
    define(catalog, "Separator", "A dividing line.",
           {word("orientation", {"horizontal", "vertical"}), boolean("decorative")});
    define(catalog, "Modal",
           "A dialog that shows while the state given as open is true. Closing it sets that to false.",
           {needed("title"), boolean("open"), content("children"), three_sizes()});
}

void define_content(CatalogDefinition& catalog) {
    define(catalog, "CardHeader", "The heading of a Card or a page.", {string("title"), string("subtitle")});
    define(catalog, "InlineHeader", "A lesser heading, for a part of a Card.",
           {needed("heading"), string("description")});
    define(catalog, "TextContent", "Text, which may have Markdown.",
           {needed("text"), word("size", {"small", "default", "large", "small-heavy", "large-heavy"})});
    define(catalog, "MarkDownRenderer", "A Markdown document.", {needed("textMarkdown"), ground()});
    define(catalog, "Callout",
           "A notice. Given a state as visible, it shows for 3 seconds and then sets that to false.",
           {word("variant", {"info", "warning", "error", "success", "neutral"}).required(), needed("title"),
            needed("description"), boolean("visible")});
    define(
        catalog, "TextCallout", "A quieter notice, beside a coloured bar.",
        {word("variant", {"neutral", "info", "warning", "success", "danger"}), string("title"), string("description")});
    define(catalog, "CodeBlock", "Source code, coloured, with a button that copies it.",
           {needed("language"), needed("codeString")});
    define(catalog, "Image", "A picture.", {needed("alt"), string("src")});
    define(catalog, "ImageBlock", "A large picture.", {needed("src"), string("alt")});
    define(catalog, "ImageGallery", "Thumbnails, below the one that the user has chosen.",
           {data("images", record("", {needed("src"), string("alt"), string("details")})).required()});
}

Property entity(const char* name) {
    return bindable(
        record(name, {needed("left"), needed("right"), preset(word("rightVariant", {"text", "number"}), "text")}));
}

Property rules() {
    return bindable(
        record("rules", {boolean("required"), boolean("email"), boolean("url"), boolean("numeric"), number("min"),
                         number("max"), number("minLength"), number("maxLength"), string("pattern")}));
}

void define_data(CatalogDefinition& catalog) {
    define(
        catalog, "Table", "Data by columns, which the user can sort.",
        {several("columns", "Col"), any("rows").describe("Only for Cols without data: a list of cells for each row.")});
    define(catalog, "Col", "A column: its heading, and a list with a value or a component for each row.",
           {needed("label"), preset(any("data"), Value::array()), word("type", {"string", "number", "action"})});

    const Property column = record("", {word("type", {"text", "number", "date-single", "select", "url"}).required(),
                                        preset(string("key"), "default"), preset(string("header"), ""), number("width"),
                                        data("options", record("", {needed("value"), needed("label")}))});
    const Property row = record("", {needed("id"), data("values", one_of("", {string(""), number("")})).required()});
    define(catalog, "EditableTable", "Cells that the user edits and then saves. A row's values follow the columns.",
           {preset(string("name"), ""), preset(data("columns", column), Value::array()),
            preset(data("data", row), Value::array()), any("value"), rules(), checks()});

    define(catalog, "TagBlock", "Several words as tags.", {string_list("tags").required(), three_sizes()});
    define(catalog, "Tag", "A word on a coloured ground.",
           {needed("text"), one("icon", "Icon"), three_sizes(),
            word("variant", {"neutral", "info", "success", "warning", "danger"})});
    define(catalog, "Icon", "A symbol by its Lucide name, such as \"circle-check\". The category picks a stand-in.",
           {needed("name"), string("category")});
    define(catalog, "EntityList", "Names on the left with their values on the right.",
           {preset(data("rows", entity("")), Value::array()), preset(word("size", {"small", "default"}), "default"),
            entity("header"), entity("footer")});
    define(catalog, "ListBlock", "A list whose items have numbers or pictures.",
           {several("items", "ListItem"), word("variant", {"number", "image"}), word("size", {"default", "small"})});
    define(catalog, "ListItem", "An item of a ListBlock. With an action it can be clicked.",
           {needed("title"), string("subtitle"), bindable(record("image", {needed("src"), needed("alt")})),
            string("actionLabel"), action("action")});
}

void define_charts(CatalogDefinition& catalog) {
    const Property labels = string_list("labels").required();
    const Property shares = labels.describe("string | Slice");
    const Property series = several("series", "Series");
    const Property values = numbers("values").required();
    const Property bars = word("variant", {"grouped", "stacked"});
    const Property curve = word("variant", {"linear", "natural", "step"});
    const Property x = string("xLabel");
    const Property y = string("yLabel");

    define(catalog, "BarChart", "Upright bars, to compare categories.", {labels, series, bars, x, y, number("height")});
    define(catalog, "LineChart", "Lines, for a trend.", {labels, series, curve, x, y, number("height")});
    define(catalog, "AreaChart", "Lines with the area below them filled.",
           {labels, series, curve, x, y, number("height")});
    define(catalog, "RadarChart", "A spoke for each label, to compare profiles.", {labels, series});
    define(catalog, "HorizontalBarChart", "Lying bars, for a ranking or for long labels.",
           {labels, series, bars, x, y});
    define(catalog, "Series", "A name, and a number for each label of its chart.", {needed("category"), values});
    define(catalog, "PieChart", "The parts of a whole, as a disc or a ring.",
           {shares, values, word("variant", {"pie", "donut"}), word("appearance", {"circular", "semiCircular"})});
    define(catalog, "RadialChart", "An arc for each value, one within another.", {shares, values});
    define(catalog, "SingleStackedBarChart", "The parts of a whole, along one bar.", {shares, values});
    define(catalog, "Slice", "One named part of a whole.", {needed("category"), number("value").required()});
    define(catalog, "ScatterChart", "Points on two axes of numbers.", {several("datasets", "ScatterSeries"), x, y});
    define(catalog, "ScatterSeries", "Points of one colour.", {needed("name"), several("points", "Point")});
    define(catalog, "Point", "A position. z sets the size of its dot.",
           {number("x").required(), number("y").required(), number("z")});
}

Property switches(const char* name) {
    Property property = bindable(record(name, {}));
    property.is_open = true;
    return property;
}

void define_fields(CatalogDefinition& catalog) {
    const Property name = needed("name");
    define(catalog, "Input", "A line of text to type. In every field, a state given as value binds both ways.",
           {name, string("placeholder"), word("type", {"text", "email", "password", "number", "url"}), rules(),
            string("value"), checks()});
    define(catalog, "TextArea", "Several lines of text to type.",
           {name, string("placeholder"), number("rows"), rules(), string("value"), checks()});
    define(catalog, "Select", "One choice from a list that drops down.",
           {name, several("items", "SelectItem"), string("placeholder"), rules(), string("value"),
            word("size", {"small", "medium", "large"}), checks()});
    define(catalog, "SelectItem", "A choice of a Select.", {needed("value"), needed("label")});
    define(catalog, "DatePicker", "A day as YYYY-MM-DD, or a range of days as {from, to}.",
           {name, word("mode", {"single", "range"}), rules(), any("value"), checks()});
    define(catalog, "Slider", "A number as [n], or a range as [low, high].",
           {name, word("variant", {"continuous", "discrete"}).required(), number("min").required(),
            number("max").required(), number("step"), numbers("defaultValue"), string("label"), rules(),
            numbers("value"), checks()});
    define(catalog, "CheckBoxGroup", "Boxes to tick. Its value has true or false for each item's name.",
           {name, several("items", "CheckBoxItem"), rules(), switches("value"), checks()});
    define(catalog, "CheckBoxItem", "A box of a CheckBoxGroup.",
           {needed("label"), needed("description"), name, boolean("defaultChecked")});
    define(catalog, "RadioGroup", "One choice from a few that all show.",
           {name, several("items", "RadioItem"), string("defaultValue"), rules(), string("value"), checks()});
    define(catalog, "RadioItem", "A choice of a RadioGroup.",
           {needed("label"), needed("description"), needed("value")});
    define(catalog, "SwitchGroup", "Settings to turn on and off. Its value has true or false for each item's name.",
           {name, several("items", "SwitchItem"), ground(), switches("value"), rules(), checks()});
    define(catalog, "SwitchItem", "A setting of a SwitchGroup.",
           {string("label"), string("description"), name, boolean("defaultChecked")});

    const auto picker = [&](const char* type, const char* item) -> Properties {
        return {name,
                preset(word("type", {"single", "multiple"}), type),
                several("items", item).defaults_to(Value::array()),
                rules(),
                one_of("defaultValue", {string(""), string_list("")}),
                any("value"),
                checks()};
    };
    define(catalog, "Chips", "One or several of some short choices.", picker("multiple", "ChipItem"));
    define(catalog, "ChipItem", "A choice of Chips.",
           {needed("value"), needed("label"), one("icon", "Icon"), boolean("disabled")});
    define(catalog, "OptionCards", "One or several of some choices, each on a card.", picker("single", "OptionCard"));
    define(
        catalog, "OptionCard", "A choice of OptionCards.",
        {needed("value"), needed("title"), string("subtitle"), one("topContent", "Icon | Image"), boolean("disabled")});
}

void define_forms(CatalogDefinition& catalog) {
    define(catalog, "Form", "Fields above their buttons. A primary Button submits only while all rules hold.",
           {needed("name"), one("buttons", "Buttons").required(),
            several("fields", "FormControl").defaults_to(Value::array())});
    define(catalog, "FormControl", "A field with its label and a hint.",
           {needed("label"),
            one("input",
                "Input | TextArea | Select | DatePicker | Slider | CheckBoxGroup | RadioGroup | Chips | OptionCards")
                .required(),
            string("hint")});
    define(catalog, "Label", "The name of a field.", {needed("text")});
    define_fields(catalog);
    define(catalog, "Button", "Runs its action. Without one it sends its label to the assistant.",
           {needed("label"), action("action"), emphasis(), word("type", {"normal", "destructive"}), button_size()});
    define(catalog, "Buttons", "Buttons in a row or a column.", {several("buttons", "Button"), direction()});
    define(catalog, "IconButton", "A Button that shows an Icon. Its name says what it does.",
           {needed("name"), one("icon", "Icon").required(), action("action"), emphasis(), button_size(),
            word("shape", {"square", "circle"})});
    define(catalog, "FollowUpBlock", "What the user might ask next, at the end of an answer.",
           {several("items", "FollowUpItem")});
    define(catalog, "FollowUpItem", "A suggestion. Without an action, a click sends its text to the assistant.",
           {needed("text"), action("action")});
}

void define_card_parts(CatalogDefinition& catalog) {
    const Properties text{preset(word("variant", {"text", "number"}), "text"), needed("value"), string("subtext"),
                          preset(word("subtextVariant", {"text", "number", "metric"}), "text"),
                          preset(word("size", {"xs", "sm", "md", "lg"}), "sm")};
    define(catalog, "Text", "A value above a subtext. A \"metric\" subtext is green after + and red after -.", text);
    define(catalog, "BoldText", "A Text in bold.", text);

    const Property bold = preset(boolean("bold"), false);
    const Property layout = preset(word("layout", {"horizontal", "vertical"}), "horizontal");
    define(
        catalog, "IconText", "An Icon on a coloured tile, with a title.",
        {one("icon", "Icon").required(),
         preset(word("iconVariant", {"neutral", "info", "success", "warning", "danger", "inverted", "filled", "soft"}),
                "neutral"),
         preset(word("iconSize", {"xs", "s", "m", "l", "xl", "sm", "md", "lg"}), "m"), needed("title"),
         string("subtitle"), bold, layout});
    define(catalog, "ImageText", "A thumbnail with a title.",
           {needed("src"), string("alt"), needed("title"), string("subtitle"), bold, layout, number("imageSize")});
    define(catalog, "ImageTextLarge", "A wide picture above a title.",
           {needed("src"), string("alt"), needed("title"), string("subtitle"), bold});

    const Property trend =
        bindable(record("trend", {word("direction", {"up", "down"}).required(), number("value").required()}));
    define(catalog, "MetricIndicatorInline", "A key figure, with its trend in percent.",
           {needed("value"), string("subtext"), trend});
    define(catalog, "MetricIndicatorWithStrikethrough", "A key figure beside the one that it replaces.",
           {needed("value"), string("subtext"), string("previousValue"), trend});
}

void define_cards(CatalogDefinition& catalog) {
    const auto block = [](const char* item, std::initializer_list<Value> layouts) -> Properties {
        return {several("items", item).range(2), preset(word("layout", layouts), "grid"),
                preset(boolean("responsive"), true), action("action"), one_of("gap", {number(""), string("")})};
    };
    const Property id = string("id");

    define(catalog, "SnippetCardBlock", "Short facts on small cards. In every block, an action makes cards clickable.",
           block("SnippetCardItem", {"grid"}));
    define(catalog, "SnippetCardItem", "A name on the left and a value on the right.",
           {id, one("lhs", "IconText | ImageText").required(), one("rhs", "Text | BoldText")});
    define(catalog, "OverviewCardBlock", "Key figures on cards.", block("OverviewCardItem", {"grid", "carousel"}));
    define(catalog, "OverviewCardItem", "A heading above a key figure.",
           {id, one("top", "IconText | ImageText | Text").required(), one("bottom", "MetricIndicatorInline")});
    define(catalog, "ContextCardBlock", "Summaries on cards.", block("ContextCardItem", {"grid", "carousel"}));
    define(catalog, "ContextCardItem", "A title above a few words of Markdown.",
           {id, any("title").required().describe("string | Tag"), string("body"), word("bgColor", {"gray"}),
            string("bgImageSrc"), string("bgImageAlt")});
    define(catalog, "CompositeCardBlock", "Offers or products on tall cards.",
           block("CompositeCardItem", {"grid", "carousel"}));
    define(catalog, "CompositeCardItem", "A header, a body, and a footer with a price and a Button.",
           {id, one("header", "IconText | ImageText | ImageTextLarge | Text | Image"),
            several("body",
                    "Text | BoldText | MetricIndicatorInline | IconText | Image | AreaChart | BarChart | LineChart | "
                    "ListBlock | TagBlock | EntityList")
                .defaults_to(Value::array()),
            record("footer", {one("price", "BoldText | MetricIndicatorWithStrikethrough"), one("button", "Button")})});
    define(catalog, "VisualCardBlock", "Pictures as cards.", block("VisualCardItem", {"grid", "carousel"}));
    define(catalog, "VisualCardItem", "A picture with a Tag at its top and text at its foot.",
           {one("body", "BoldText").required(), id, string("bgImageSrc"), one("tag", "Tag"), string("bgImageAlt")});
}

}  // namespace

CatalogDefinition openui_definition() {
    CatalogDefinition catalog("openui");
    define_layout(catalog);
    define_content(catalog);
    define_data(catalog);
    define_charts(catalog);
    define_forms(catalog);
    define_card_parts(catalog);
    define_cards(catalog);
    return catalog;
}

}  // namespace ima2ui
