// From the C API's options to those of C++.

#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/openui_lang.hpp>

#include <algorithm>

#include "protocol/framing/reply_setup.hpp"
#include "src/c/objects.hpp"
#include "src/standalone/catalogs.hpp"
#include "src/standalone/look.hpp"
#include "src/standalone/resources.hpp"

namespace ima2ui::c {
namespace {

std::vector<CatalogDefinition> catalogs_of(const ima2ui_client_options& given) {
    if (given.catalog_count == 0) return standalone::built_in_catalogs();
    const std::span handles(&required(given.catalogs, "The list of catalogs"), given.catalog_count);
    std::vector<CatalogDefinition> catalogs;
    for (const ima2ui_catalog* handle : handles) catalogs.push_back(find<CatalogObject>(handle)->definition);
    return catalogs;
}

/// A catalog's base serves surfaces too, and only one that is listed can be given a locale.
void list_bases(std::vector<CatalogDefinition>& catalogs) {
    for (std::size_t i = 0; i < catalogs.size(); ++i) {
        const std::shared_ptr<const CatalogDefinition> base = catalogs[i].base();
        if (base && std::ranges::none_of(catalogs, [&](const auto& listed) { return listed.id() == base->id(); }))
            catalogs.push_back(*base);
    }
}

/// OpenUI Lang is on if a catalog is its library or extends it.
SharedLanguage language_for(const std::vector<CatalogDefinition>& catalogs) {
    const std::string library_id = openui_catalog().id();
    for (const CatalogDefinition& catalog : catalogs) {
        if (detail::find_catalog({catalog}, library_id) != nullptr) return openui_lang(catalog);
    }
    return nullptr;
}

void send(const Listener& listener, const Outbound& message) {
    const Action* action = message.action();
    const std::string json = message.json();
    const std::string metadata = message.metadata.is_object() ? message.metadata.json() : "{}";
    const std::string name = action != nullptr ? action->name : "";
    const std::string context = action != nullptr ? action->context.json() : "";
    const ima2ui_message given{.size = sizeof(given),
                               .json = text_of(json),
                               .metadata = text_of(metadata),
                               .surface_id = text_of(message.surface_id),
                               .action_name = text_of(name),
                               .action_context = text_of(context)};
    listener.on_message(listener.user, &given);
}

std::function<void(std::string_view)> text_callback(const std::shared_ptr<Listener>& listener,
                                                    ima2ui_text_callback Listener::* member) {
    if ((*listener).*member == nullptr) return nullptr;
    return [listener, member](std::string_view text) {
        if (const ima2ui_text_callback callback = (*listener).*member)
            callback(listener->user, text_of(as_valid_utf8(text)));
    };
}

}  // namespace

ClientSetup::ClientSetup(const ima2ui_client_options* given_or_null) {
    const ima2ui_client_options given = sized_or_default(given_or_null, "The client's options struct");
    require_flags(given.flags, IMA2UI_CLIENT_STRICT, "The client's options struct");
    locale = utf8_of(given.locale, "The locale");
    options.catalogs = catalogs_of(given);
    if (!locale.empty()) list_bases(options.catalogs);
    standalone::localize_all(options.catalogs, locale);
    options.words = standalone::words_in(locale);
    options.language = language_for(options.catalogs);
    options.strict = (given.flags & IMA2UI_CLIENT_STRICT) != 0;

    listener = std::make_shared<Listener>(
        Listener{given.on_message, given.on_diagnostic, given.on_prose, given.open_url, given.user});
    options.on_prose = text_callback(listener, &Listener::on_prose);
    options.open_url = text_callback(listener, &Listener::open_url);
    if (given.on_message != nullptr) {
        options.on_message = [to = listener](const Outbound& message) {
            if (to->on_message != nullptr) send(*to, message);
        };
    }
    options.on_diagnostic = [to = listener](const Diagnostic& diagnostic) {
        if (to->on_diagnostic != nullptr) report(to->on_diagnostic, to->user, diagnostic);
    };
}

LookSetup::LookSetup(const ima2ui_look* given_or_null, const std::string& locale) {
    static_assert(static_cast<int>(standalone::ThemeName::imgui) == IMA2UI_THEME_IMGUI);
    const ima2ui_look given = sized_or_default(given_or_null, "The look");
    require_flags(given.flags, IMA2UI_LOOK_NO_MARGIN | IMA2UI_LOOK_ALLOW_REMOTE_MEDIA, "The look");
    require_within(given.theme, IMA2UI_THEME_DARK, IMA2UI_THEME_IMGUI, "The theme");
    if (given.skin.length > 0 && given.skin_json.length > 0) reject("The look", "has both 'skin' and 'skin_json'");
    const std::string resources = file_name_of(given.resource_folder, "The resource folder");
    look = {.theme = static_cast<standalone::ThemeName>(given.theme),
            .locale = locale,
            .skin = standalone::skin_file_for(file_name_of(given.skin, "The skin"), resources),
            .skin_json = std::string(utf8_of(given.skin_json, "The skin's JSON")),
            .resource_folder = resources};
    media = {.folder = standalone::as_path(file_name_of(given.media_folder, "The media folder")),
             .allow_remote = (given.flags & IMA2UI_LOOK_ALLOW_REMOTE_MEDIA) != 0,
             .ca_file = standalone::bundled("cacert.pem", resources)};
    has_margin = (given.flags & IMA2UI_LOOK_NO_MARGIN) == 0;
}

}  // namespace ima2ui::c
