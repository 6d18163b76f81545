#pragma once

#include <ima2ui/function.hpp>

#include "protocol/base/date_time.hpp"

namespace ima2ui::detail {

/// The argument `value` of `formatDate`. It warns of one that cannot be read.
inline std::optional<DateTime> date_argument(const Args& args) {
    if (const auto moment = DateTime::read(args["value"])) return moment;
    if (auto problem = date_problem(args["value"], "value")) args.warn(std::move(*problem));
    return std::nullopt;
}

}  // namespace ima2ui::detail
