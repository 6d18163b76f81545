// A Skin from JSON.

#include <ima2ui/skin.hpp>

#include <algorithm>
#include <array>

#include "protocol/base/json_lines.hpp"
#include "protocol/base/json_reader.hpp"
#include "protocol/base/report.hpp"

namespace ima2ui {
namespace {

using detail::JsonPath;
using detail::quote;

template <typename Target>
struct Named {
    std::string_view name;
    Target target;
};

using Colors = Skin::Colors;
constexpr std::array<Named<std::optional<ImU32> Colors::*>, 16> skin_colors{{{"background", &Colors::background},
                                                                             {"raised", &Colors::raised},
                                                                             {"text", &Colors::text},
                                                                             {"muted", &Colors::muted},
                                                                             {"accent", &Colors::accent},
                                                                             {"onAccent", &Colors::on_accent},
                                                                             {"border", &Colors::border},
                                                                             {"card", &Colors::card},
                                                                             {"button", &Colors::button},
                                                                             {"onButton", &Colors::on_button},
                                                                             {"field", &Colors::field},
                                                                             {"info", &Colors::info},
                                                                             {"success", &Colors::success},
                                                                             {"warning", &Colors::warning},
                                                                             {"error", &Colors::error},
                                                                             {"outline", &Colors::outline}}};
constexpr std::array<Named<std::optional<float> Skin::Sizes::*>, 3> skin_sizes{
    {{"rounding", &Skin::Sizes::rounding}, {"padding", &Skin::Sizes::padding}, {"bar", &Skin::Sizes::bar}}};
constexpr std::array<Named<SkinPart>, 7> skin_parts{{{"panel", SkinPart::panel},
                                                     {"button", SkinPart::button},
                                                     {"primaryButton", SkinPart::primary_button},
                                                     {"field", SkinPart::field},
                                                     {"track", SkinPart::track},
                                                     {"bar", SkinPart::bar},
                                                     {"slot", SkinPart::slot}}};
constexpr std::array<Named<SkinState>, 4> skin_states{{{"hovered", SkinState::hovered},
                                                       {"held", SkinState::held},
                                                       {"selected", SkinState::selected},
                                                       {"disabled", SkinState::disabled}}};
constexpr std::array<Named<ImFont * Fonts::*>, 4> skin_faces{
    {{"bold", &Fonts::bold}, {"italic", &Fonts::italic}, {"boldItalic", &Fonts::bold_italic}, {"mono", &Fonts::mono}}};

Error at_line(std::size_t line, Code code, const std::string& message) {
    return {code, "Line " + std::to_string(line) + ": " + message};
}

class SkinReader {
public:
    SkinReader(std::string_view text, const Skin::Files& files) : text_(text), files_(files) {}

    Result<Skin> read(const Value& document) {
        const JsonPath top;
        if (document["skin"].number() > 1) {
            fail({top, "skin"}, "This skin is of version " + document["skin"].text() + ", and this release reads 1.");
        } else if (document["skin"] != 1) {
            fail({top, "skin"}, R"(A skin is an object with "skin": 1, which is the version of its format.)");
        } else {
            read_members(document, top);
        }
        if (error_) return *error_;
        return skin_;
    }

private:
    void fail(const JsonPath& where, const std::string& message) {
        if (!error_)
            error_ =
                at_line(detail::line_of(text_, detail::Pointer(where.pointer())), Code::validation_failed, message);
    }

    void fail_as_unknown(const JsonPath& where, std::string_view key, const std::vector<std::string_view>& known) {
        std::string listed;
        for (const std::string_view name : known) listed.append(listed.empty() ? " There are: " : ", ").append(name);
        const std::string suggestion = detail::did_you_mean(key, known);
        fail(where, "There is no member " + quote(key) + " here." + (suggestion.empty() ? listed + "." : suggestion));
    }

    bool is_object(const Value& value, const JsonPath& where) {
        if (!value.is_object()) fail(where, where.name() + " must be an object, not " + detail::describe(value) + ".");
        return value.is_object();
    }

    /// Calls `use(target, value, path)` for each member of an object, all of whose keys are in the table.
    template <typename Table, typename Use>
    void for_members(const Value& object, const JsonPath& where, const Table& table, const Use& use) {
        if (!is_object(object, where)) return;
        std::vector<std::string_view> names;
        names.reserve(table.size());
        for (const auto& entry : table) names.push_back(entry.name);
        for (const auto& [key, value] : object.members()) {
            const JsonPath at(where, key.string());
            const auto index = static_cast<std::size_t>(std::ranges::find(names, key.string()) - names.begin());
            if (index == names.size()) return fail_as_unknown(at, key.string(), names);
            use(table[index].target, value, at);
        }
    }

    ImU32 color(const Value& value, const JsonPath& where) {
        const std::optional<ImU32> parsed = parse_color(value.string());
        if (!parsed) fail(where, where.name() + R"( must be a colour, such as "#C08040" or "#C0804080".)");
        return parsed.value_or(0);
    }

    float size(const Value& value, const JsonPath& where) {
        const double number = value.number(-1);
        if (number < 0 || number > 256) fail(where, where.name() + " must be a number from 0 to 256.");
        return static_cast<float>(std::clamp(number, 0.0, 256.0));
    }

    void read_members(const Value& document, const JsonPath& top) {
        for (const auto& [key, value] : document.members()) {
            const JsonPath at(top, key.string());
            if (key == "colors") {
                for_members(value, at, skin_colors, [&](auto member, const Value& given, const JsonPath& path) {
                    skin_.colors.*member = color(given, path);
                });
            } else if (key == "sizes") {
                for_members(value, at, skin_sizes, [&](auto member, const Value& given, const JsonPath& path) {
                    skin_.sizes.*member = size(given, path);
                });
            } else if (key == "parts") {
                for_members(value, at, skin_parts, [&](SkinPart part, const Value& given, const JsonPath& path) {
                    read_part({part}, given, path);
                });
            } else if (key == "chartColors") {
                if (!value.is_array() || value.size() > 10)
                    fail(at, "'chartColors' must be a list of up to 10 colours.");
                for (std::size_t i = 0; !error_ && i < value.size(); ++i)
                    skin_.chart_colors.push_back(color(value[i], {at, i}));
            } else if (key == "shapes") {
                if (value != "slim" && value != "imgui") fail(at, R"('shapes' must be "slim" or "imgui".)");
                skin_.shapes = value == "imgui" ? ControlShapes::imgui : ControlShapes::slim;
            } else if (key == "headingFont") {
                read_font(value, at);
            } else if (key != "skin") {
                fail_as_unknown(at, key.string(),
                                {"skin", "colors", "chartColors", "sizes", "shapes", "headingFont", "parts"});
            }
            if (error_) return;
        }
    }

    void read_font(const Value& name, const JsonPath& where) {
        for (const auto& face : skin_faces) {
            if (name == face.name) skin_.heading_face = face.target;
        }
        if (skin_.heading_face != nullptr) return;
        const std::string choices = R"('headingFont' is "bold", "italic", "boldItalic" or "mono")";
        if (!files_.font) return fail(where, choices + ", since no font file can be read here.");
        if (name.string().find('.') == std::string_view::npos) return fail(where, choices + ", or a font's file.");
        const Result<ImFont*> font = files_.font(name.string());
        if (!font) return fail(where, font.error().message);
        skin_.heading_font = *font;
    }

    void read_picture(NineSlice& slices, const Value& name, const JsonPath& where) {
        if (name.string().empty()) return fail(where, "'picture' must be the name of a file.");
        const Result<std::string> url =
            files_.picture ? files_.picture(name.string()) : Result<std::string>(name.text());
        if (!url) return fail(where, url.error().message);
        slices.url = *url;
    }

    /// A state starts from what the normal one has.
    void read_part(NineSlice slices, const Value& given, const JsonPath& where) {
        if (!is_object(given, where)) return;
        const bool is_normal = slices.state == SkinState::normal;
        std::vector<std::string_view> known{"picture", "slice", "scale", "tint"};
        for (std::size_t i = 0; is_normal && i < skin_states.size(); ++i) known.push_back(skin_states[i].name);
        for (const auto& [key, value] : given.members()) {
            const JsonPath at(where, key.string());
            if (std::ranges::count(known, key.string()) == 0) return fail_as_unknown(at, key.string(), known);
            if (key == "picture") read_picture(slices, value, at);
            if (key == "slice") slices.slice = size(value, at);
            if (key == "scale") slices.scale = size(value, at);
            if (key == "tint") slices.tint = color(value, at);
        }
        if (slices.url.empty()) return fail(where, where.name() + " needs a 'picture'.");
        skin_.pictures.push_back(slices);
        for (const auto& [name, state] : skin_states) {
            slices.state = state;
            if (given[name].is_defined()) read_part(slices, given[name], {where, name});
        }
    }

    std::string_view text_;
    const Skin::Files& files_;
    Skin skin_;
    std::optional<Error> error_;
};

}  // namespace

Result<Skin> Skin::parse(std::string_view json, const Files& files) {
    detail::JsonReader reader(Limits{}.json_depth);
    const Result<Value> document = reader.read(json);
    if (document) return SkinReader(json, files).read(*document);
    if (document.error().code == Code::invalid_json)
        return Error{Code::invalid_json, detail::explain_broken_json(json, reader.error_offset())};
    return at_line(detail::line_at(json, reader.error_offset()), document.error().code, document.error().message);
}

Result<Skin> Skin::parse(std::string_view json) { return parse(json, {}); }

}  // namespace ima2ui
