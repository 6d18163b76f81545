#include <ima2ui/basic_definition.hpp>

#include "catalog/basic/functions.hpp"

namespace ima2ui {
namespace {

constexpr Dialect last_v0 = Dialect::v0_9_1;
constexpr Dialect first_v1 = Dialect::v1_0_candidate;

std::vector<CatalogDefinition::Id> basic_ids() {
    const std::string site = "https://a2ui.org/specification/";
    const auto alias = [](std::string id) {
        return CatalogDefinition::Id{
            .text = std::move(id), .first_dialect = Dialect::v0_9, .last_dialect = last_v0, .is_alias = true};
    };
    return {{site + "v1_0/catalogs/basic/catalog.json", first_v1, Dialect::v1_0},
            {site + "v0_9/catalogs/basic/catalog.json", Dialect::v0_9, last_v0},
            {site + "v0_8/standard_catalog_definition.json", Dialect::v0_8, Dialect::v0_8},
            alias(site + "v0_9_1/catalogs/basic/catalog.json"),
            alias(site + "v0_9/basic_catalog.json")};
}

void define(CatalogDefinition& catalog, std::string name, std::string description, std::vector<Property> properties) {
    properties.push_back(number("weight").literal().describe("Its share of the room in a Row or a Column."));
    catalog.define({std::move(name), std::move(description), std::move(properties)});
}

Property icon_name() {
    const Property known =
        choice("", {"accountCircle", "add",        "arrowBack",    "arrowForward", "attachFile",   "calendarToday",
                    "call",          "camera",     "check",        "close",        "delete",       "download",
                    "edit",          "event",      "error",        "fastForward",  "favorite",     "favoriteOff",
                    "folder",        "help",       "home",         "info",         "locationOn",   "lock",
                    "lockOpen",      "mail",       "menu",         "moreVert",     "moreHoriz",    "notificationsOff",
                    "notifications", "pause",      "payment",      "person",       "phone",        "photo",
                    "play",          "print",      "refresh",      "rewind",       "search",       "send",
                    "settings",      "share",      "shoppingCart", "skipNext",     "skipPrevious", "star",
                    "starHalf",      "starOff",    "stop",         "upload",       "visibility",   "visibilityOff",
                    "volumeDown",    "volumeMute", "volumeOff",    "volumeUp",     "warning"});
    const Property path = string("svgPath").required().describe("An SVG path to fill, in a box of 24 by 24.");
    return one_of("name",
                  {known, record("", {path.literal().until(last_v0), path.since(first_v1)}), {.type = Type::binding}})
        .required();
}

void define_content(CatalogDefinition& catalog) {
    const Property url = string("url").required();
    define(catalog, "Text", "Text that wraps. It may hold simple Markdown.",
           {string("text").required(),
            choice("variant", {"h1", "h2", "h3", "h4", "h5", "caption", "body"}).defaults_to("body").until(last_v0),
            choice("variant", {"caption", "body"}).defaults_to("body").since(first_v1)});
    define(catalog, "Image", "A picture.",
           {url, string("description").describe("What it shows, for those who cannot see it."),
            choice("fit", {"contain", "cover", "fill", "none", "scaleDown"})
                .defaults_to("fill")
                .describe("As object-fit in CSS."),
            choice("variant", {"icon", "avatar", "smallFeature", "mediumFeature", "largeFeature", "header"})
                .defaults_to("mediumFeature")
                .describe("Its size and shape.")});
    define(catalog, "Icon", "A small symbol in the colour of the text.", {icon_name()});
    define(catalog, "Video", "A video player.",
           {url, string("posterUrl").describe("A picture to show before it plays.").since(first_v1)});
    define(catalog, "AudioPlayer", "A sound player.", {url, string("description").describe("Its title.")});
}

void define_layout(CatalogDefinition& catalog) {
    const Property content = children("children").required();
    const Property align = choice("align", {"start", "center", "end", "stretch"})
                               .defaults_to("stretch")
                               .describe("Where children sit across it.");
    const std::string along = "How children are spread along it.";
    define(catalog, "Row", "Children side by side.",
           {content,
            choice("justify", {"center", "end", "spaceAround", "spaceBetween", "spaceEvenly", "start", "stretch"})
                .defaults_to("start")
                .describe(along),
            align});
    define(catalog, "Column", "Children one under another.",
           {content,
            choice("justify", {"start", "center", "end", "spaceBetween", "spaceAround", "spaceEvenly", "stretch"})
                .defaults_to("start")
                .describe(along),
            choice("align", {"center", "end", "start", "stretch"}).defaults_to("stretch").describe(align.description)});
    define(catalog, "List", "Children that scroll, usually the rows of a template.",
           {content, choice("direction", {"vertical", "horizontal"}).defaults_to("vertical"), align,
            choice("listStyle", {"ordered", "unordered", "none"})
                .describe("Puts a number or a bullet before each child.")
                .since(Dialect::v0_9)
                .until(last_v0)});
    define(catalog, "Card", "A frame around one child. For more, make that a Column.", {child("child").required()});
    define(catalog, "Tabs", "Pages, of which one shows at a time.",
           {list("tabs", record("", {string("title").required(), child("child").required()})).range(1).required()});
    define(catalog, "Modal", "A dialog, and what the user presses to open it.",
           {child("trigger").required(), child("content").required()});
    define(catalog, "Divider", "A thin line.", {choice("axis", {"horizontal", "vertical"}).defaults_to("horizontal")});
}

void define_inputs(CatalogDefinition& catalog) {
    const Property label = string("label");
    Property moment = string("");
    moment.format = "date|time|date-time";
    const auto bound = [&](std::string name, std::string description) {
        moment.name = std::move(name);
        return moment.describe(std::move(description));
    };
    define(
        catalog, "Button", "Runs its action when pressed. It is disabled while a check fails.",
        {checks(), child("child").required().describe("What it shows, usually a Text or an Icon."),
         choice("variant", {"default", "primary", "borderless"}).defaults_to("default"), action("action").required()});
    define(
        catalog, "TextField", "A field to type in.",
        {checks(), label.required(), string("value").until(first_v1), string("value").required().since(Dialect::v1_0),
         string("placeholder").describe("A hint, shown while it is empty.").since(first_v1),
         choice("variant", {"longText", "number", "shortText", "obscured"}).defaults_to("shortText"),
         string("validationRegexp")
             .literal()
             .describe("A regular expression that the text should match.")
             .until(last_v0)});
    define(catalog, "CheckBox", "A box to tick.", {checks(), label.required(), boolean("value").required()});
    define(catalog, "ChoicePicker", "Options, of which the user picks one or several.",
           {checks(), label,
            choice("variant", {"multipleSelection", "mutuallyExclusive"}).defaults_to("mutuallyExclusive"),
            list("options", record("", {label.required(), string("value").literal().required()})).required(),
            string_list("value").required().describe("The values of the options that are picked."),
            choice("displayStyle", {"checkbox", "chips"}).defaults_to("checkbox"),
            boolean("filterable").literal().defaults_to(false).describe("Adds a field that narrows the options down."),
            integer("maxAllowedSelections").until(Dialect::v0_8)});
    define(catalog, "Slider", "A number within a range.",
           {checks(), label, number("min").literal().defaults_to(0), number("max").literal().required(),
            number("value").required(),
            integer("steps").range(1).describe("Into how many equal steps the range is divided.").since(first_v1)});
    define(catalog, "DateTimeInput", "A date, a time of day or both.",
           {checks(), string("value").required().describe("In ISO 8601, or empty."),
            boolean("enableDate").literal().defaults_to(false), boolean("enableTime").literal().defaults_to(false),
            bound("min", "The earliest that can be picked."), bound("max", "The latest that can be picked."), label});
}

Property theme() {
    Property color = string("primaryColor").literal().describe("The accent colour, as #RRGGBB.");
    color.pattern = "^#[0-9a-fA-F]{6}$";
    Property icon = string("iconUrl").literal().describe("A picture that stands for the agent.");
    icon.format = "uri";
    Property shape =
        record("theme", {color, icon, string("agentDisplayName").literal().describe("Shown above the surface.")});
    shape.is_open = true;
    return shape;
}

}  // namespace

CatalogDefinition basic_definition() {
    CatalogDefinition catalog(basic_ids());
    define_content(catalog);
    define_layout(catalog);
    define_inputs(catalog);
    basic::define_functions(catalog);
    catalog.set_theme(theme());
    return catalog;
}

}  // namespace ima2ui
