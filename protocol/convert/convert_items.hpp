#pragma once

#include <ima2ui/convert.hpp>

#include "protocol/framing/stream_item.hpp"

namespace ima2ui::detail {

/// `convert`, for input that `source` has yet to read and hand to the sink.
Conversion convert_items(const std::function<void(const ItemSink&)>& source, Dialect target,
                         const std::vector<CatalogDefinition>& catalogs, const SharedLanguage& language);

}  // namespace ima2ui::detail
