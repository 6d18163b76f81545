#include "catalog/openui/views/icon_names.hpp"

#include <ima2ui/icon.hpp>

#include <algorithm>
#include <array>
#include <vector>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"

namespace ima2ui::openui {
namespace {

struct Alias {
    std::string_view drawing;
    /// Lucide's names, words from them and its categories, without hyphens and with a space on either side.
    std::string_view names;
};

constexpr auto aliases = std::to_array<Alias>({
    {"accountCircle", " circleuser circleuserround usercircle accessibility "},
    {"activity", " heartpulse pulse medical stethoscope "},
    {"add", " plus "},
    {"arrowBack", " arrowleft moveleft undo reply "},
    {"arrowDownward", " arrowdown movedown "},
    {"arrowForward", " arrowright moveright redo arrow arrows login logout "},
    {"arrowUpward", " arrowup moveup "},
    {"attachFile", " paperclip "},
    {"barChart", " chart chartbar chartcolumn signal "},
    {"bolt", " zap battery plug power "},
    {"book", " library graduationcap notebook school "},
    {"building", " buildings hotel landmark factory warehouse store hospital castle "},
    {"calendarToday", " calendar "},
    {"call", " phonecall "},
    {"camera", " photography aperture "},
    {"cancel", " circlex xcircle octagonx ban "},
    {"car", " transportation bus train bike "},
    {"chat", " message messages communication "},
    {"checkCircle", " circlecheck circlecheckbig badgecheck verified "},
    {"circle", " shapes dot "},
    {"close", " x "},
    {"cloud", " weather wind "},
    {"code", " development braces "},
    {"cpu", " bot brain memorystick microchip "},
    {"cube", " box boxes package archive brands "},
    {"database", " harddrive "},
    {"delete", " trash "},
    {"dollar", " finance coins banknote euro piggybank receipt "},
    {"drop", " droplet droplets waves "},
    {"edit", " pen pencil brush paintbrush palette design "},
    {"error", " circlealert alertcircle octagonalert alert "},
    {"expandLess", " chevronup "},
    {"expandMore", " chevrondown "},
    {"favorite", " heart "},
    {"file", " files "},
    {"fileText", " clipboard newspaper scroll text type "},
    {"filter", " funnel "},
    {"gamepad", " gaming joystick dice dices "},
    {"gitBranch", " git workflow network "},
    {"globe", " earth languages "},
    {"grid", " layout table "},
    {"group", " users people "},
    {"help", " circlehelp question "},
    {"home", " house bed "},
    {"leaf", " nature sustainability tree trees sprout flower "},
    {"lightbulb", " lamp science "},
    {"lineChart", " chartline chartspline chartarea areachart charts "},
    {"locationOn", " mappin pin navigation compass "},
    {"lockOpen", " unlock "},
    {"mail", " inbox "},
    {"monitor", " laptop tv "},
    {"moreHoriz", " ellipsis morehorizontal "},
    {"moreVert", " ellipsisvertical morevertical "},
    {"movie", " video film clapperboard "},
    {"musicNote", " music multimedia headphones "},
    {"notifications", " bell "},
    {"notificationsOff", " belloff "},
    {"openInNew", " externallink "},
    {"payment", " creditcard wallet "},
    {"percent", " math calculator "},
    {"person", " user account "},
    {"photo", " image images mountain "},
    {"pieChart", " chartpie "},
    {"plane", " travel luggage "},
    {"print", " printer "},
    {"refresh", " rotate repeat loader "},
    {"remove", " minus "},
    {"schedule", " clock timer time hourglass history "},
    {"settings", " cog "},
    {"share", " social "},
    {"shield", " security shieldcheck "},
    {"shoppingCart", " shopping "},
    {"skipNext", " skipforward "},
    {"skipPrevious", " skipback "},
    {"smartphone", " devices tablet "},
    {"smile", " emoji "},
    {"sparkles", " sparkle wand gem "},
    {"sun", " seasons sunrise sunset "},
    {"sword", " swords axe "},
    {"tag", " tags ticket "},
    {"target", " crosshair goal "},
    {"thumbUp", " thumbsup "},
    {"trophy", " award medal crown sports "},
    {"visibility", " eye "},
    {"visibilityOff", " eyeoff "},
    {"volumeOff", " volumex "},
    {"volumeUp", " volume speaker "},
    {"warning", " trianglealert alerttriangle "},
    {"wifi", " connectivity radio "},
    {"wrench", " tools hammer "},
});

std::string_view drawing_named(const std::string& word) {
    static const std::vector<std::string_view> names = IconShape::names();
    for (const std::string_view name : names) {
        if (std::ranges::equal(name, word, {}, detail::to_lower)) return name;
    }
    const std::string spaced = " " + word + " ";
    const auto found =
        std::ranges::find_if(aliases, [&](const Alias& alias) { return alias.names.find(spaced) != spaced.npos; });
    return found != aliases.end() ? found->drawing : "";
}

/// Of "bar-chart-3" or "BarChart3". A digit only counts a symbol's variants.
std::vector<std::string> words_of(std::string_view name) {
    constexpr std::size_t longest_name = 64;
    std::vector<std::string> words;
    bool is_in_word = false;
    for (const char letter : name.substr(0, longest_name)) {
        const bool is_letter = detail::is_letter(letter);
        if (is_letter && (!is_in_word || detail::is_upper(letter))) words.emplace_back();
        if (is_letter) words.back() += detail::to_lower(letter);
        is_in_word = is_letter;
    }
    return words;
}

std::string_view drawing_of_words(std::string_view name) {
    const std::vector<std::string> words = words_of(name);
    // Lucide names the frame around a symbol first: "circle-plus".
    const bool is_framed = words.size() > 1 && (words[0] == "circle" || words[0] == "square");
    for (std::size_t first = 0; first < words.size(); ++first) {
        for (std::size_t end = words.size(); end > (is_framed && first == 0 ? 1 : first); --end) {
            std::string joined;
            for (std::size_t i = first; i < end; ++i) joined += words[i];
            if (const std::string_view found = drawing_named(joined); !found.empty()) return found;
        }
    }
    return {};
}

std::string_view drawing_or_fallback(Node& node, std::string_view property) {
    const std::string_view name = node.value(property).string();
    const std::string_view found = drawing_for(name, node.value("category").string());
    if (!found.empty() || name.empty()) return found;
    node.report(Severity::info, property,
                {Code::data_error, "There is no icon " + detail::quote(name) + ", so a fallback is drawn."});
    return "?";
}

}  // namespace

std::string_view drawing_for(std::string_view name, std::string_view category) {
    const std::string_view own = drawing_of_words(name);
    return own.empty() ? drawing_of_words(category) : own;
}

std::string_view drawing_of(Node icon) { return drawing_or_fallback(icon, "name"); }

std::string_view drawing_in(Node& node, std::string_view property) {
    Children icons = node.children(property);
    return icons.size() > 0 ? drawing_of(icons.node(0)) : drawing_or_fallback(node, property);
}

}  // namespace ima2ui::openui
