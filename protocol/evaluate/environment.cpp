#include "protocol/evaluate/environment.hpp"

#include <algorithm>

namespace ima2ui::detail {

namespace {

std::vector<CatalogDefinition> with_library(std::vector<CatalogDefinition> all, const CatalogDefinition* library) {
    if (library != nullptr && std::ranges::none_of(all, [&](const auto& one) { return one.id() == library->id(); }))
        all.push_back(*library);
    return all;
}

}  // namespace

Environment::Environment(const ClientOptions& given, const CatalogDefinition* library)
    : options(with_own_matcher(given)),
      catalogs(with_library(given.catalogs, library)),
      given_match_regex_(given.match_regex) {}

ClientOptions Environment::with_own_matcher(ClientOptions given) {
    given.match_regex = [this](std::string_view pattern, std::string_view text) {
        if (!given_match_regex_) return matcher_.match(pattern, text);
        return host_guard_.run([&] { return given_match_regex_(pattern, text); });
    };
    return given;
}

ClientOptions Environment::given_options() const {
    ClientOptions given = options;
    given.match_regex = given_match_regex_;
    return given;
}

CompileContext Environment::compile_context(const Surface& surface, Dialect dialect) const {
    return {options, catalogs, dialect, surface.catalog};
}

}  // namespace ima2ui::detail
