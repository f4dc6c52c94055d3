#include "assay/number/work.hpp"

#include "assay/number/errors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assay {

namespace {
// About two minutes. It holds where no caller has set a limit.
constexpr double largest_job = 1e10;
} // namespace

void detail::out_of_work() { throw TooLarge("the computation is past the limit on steps"); }

void require_affordable(double estimated_steps, std::string_view job) {
    const auto& meter = detail::work_meter;
    const double left = std::min(largest_job, static_cast<double>(meter.limit - meter.spent));
    if (!(estimated_steps <= left)) {
        throw TooLarge(fmt::format("{} would take about {:.1e} steps, and the limit is {:.1e}", job,
                                   estimated_steps, left));
    }
}

WorkLimit::WorkLimit(Work steps) : outer_(detail::work_meter.limit) {
    auto& meter = detail::work_meter;
    meter.limit = meter.spent + std::min(steps, meter.limit - meter.spent);
}

} // namespace assay
