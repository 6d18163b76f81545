#include "src/app/source.hpp"

#include <ima2ui/basic_catalog.hpp>
#include <ima2ui/json.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <cstring>

#include "protocol/stream_reader.hpp"
#include "src/app/problems.hpp"

namespace ima2ui::app {
namespace {

/// With `read`, which returns what a pipe has so far where a stream's would wait for a full buffer.
void read_chunks(const std::string& path, const std::function<void(std::string_view)>& take) {
    const auto fail = [&] { throw Unusable("Cannot read " + path + ": " + std::strerror(errno) + "."); };
    const int file = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) fail();
    const std::shared_ptr<void> closer(nullptr, [file](void*) { close(file); });
    std::vector<char> chunk(std::size_t{1} << 16U);
    while (const ssize_t size = read(file, chunk.data(), chunk.size())) {
        if (size > 0) take({chunk.data(), static_cast<std::size_t>(size)});
        if (size < 0 && errno != EINTR) fail();
    }
}

CatalogDefinition load_catalog(const std::string& path) {
    std::string text;
    read_chunks(path, [&](std::string_view chunk) { text += chunk; });
    const Result<Value> document = parse_json(text);
    std::vector<Diagnostic> warnings;
    Result<CatalogDefinition> catalog =
        document ? CatalogDefinition::from_schema(*document, {}, &warnings) : document.error();
    if (!catalog) throw Unusable(path + " is not a catalog. " + catalog.error().message);
    print_problems(stderr, path, warnings);
    return std::move(*catalog);
}

}  // namespace

void read_source(const Settings& settings, const Limits& limits, const detail::ItemSink& sink) {
    detail::StreamReader reader(limits, sink);
    read_chunks(settings.source, [&](std::string_view chunk) { reader.feed(chunk); });
    reader.finish();
}

std::string source_name(const Settings& settings) { return settings.source == "-" ? "<stdin>" : settings.source; }

std::vector<CatalogDefinition> load_catalogs(const Settings& settings) {
    std::vector<CatalogDefinition> catalogs{basic_catalog()};
    for (const std::string& path : settings.catalog_files) {
        catalogs.push_back(load_catalog(path));
        catalogs.back().adopt(catalogs.front());
    }
    return catalogs;
}

}  // namespace ima2ui::app
