#include "assay/report/svg_axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace assay::report {
namespace {

constexpr double largest_value = 1e300;
constexpr double most_intervals = 8;

/// The least of 1, 2 and 5 times a power of ten that cuts the length into few enough intervals.
double round_step(double length) {
    const double least = length / most_intervals;
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least) return factor * power;
    }
    return 10 * power;
}

std::vector<double> multiples_between(double step, double low, double high) {
    std::vector<double> multiples;
    for (auto k = std::llround(std::ceil(low / step)); k * step <= high; ++k) {
        multiples.push_back(k * step);
    }
    return multiples;
}

} // namespace

FittedAxis::FittedAxis(Plot::Scale scale, std::span<const double> values)
    : logarithmic_(scale == Plot::Scale::log) {
    std::vector<double> shown;
    for (const double value : values) {
        if (shows(value)) shown.push_back(logarithmic_ ? std::log10(value) : value);
    }
    if (shown.empty()) shown = {0, 1};
    const auto [least, greatest] = std::ranges::minmax(shown);
    const double size = std::max(std::abs(least), std::abs(greatest));
    const bool flat = greatest - least <= 1e-9 * size + 1 / largest_value;
    const double margin = flat ? std::max(size / 10, 1.0) : (greatest - least) / 25;
    low_ = !logarithmic_ && least == 0 ? 0 : least - margin;
    high_ = greatest + margin;

    if (logarithmic_) {
        place_log_ticks();
    } else {
        place_linear_ticks(std::ranges::all_of(shown, [](double v) { return v == std::floor(v); }));
    }
}

bool FittedAxis::shows(double value) const {
    return std::abs(value) <= largest_value && (!logarithmic_ || value >= 1 / largest_value);
}

double FittedAxis::fraction(double value) const {
    return ((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_);
}

void FittedAxis::place_linear_ticks(bool whole_numbers) {
    const double low = logarithmic_ ? std::pow(10, low_) : low_;
    const double high = logarithmic_ ? std::pow(10, high_) : high_;
    const double step = std::max(round_step(high - low), whole_numbers ? 1.0 : 0.0);
    for (const double value : multiples_between(step, low, high)) {
        const auto label =
            std::abs(value) < 1e7 ? fmt::format("{:.11g}", value) : fmt::format("{:g}", value);
        ticks_.push_back({fraction(value), label});
    }
}

void FittedAxis::place_log_ticks() {
    const double decades = high_ - low_;
    if (decades < 1) return place_linear_ticks(false);
    const double step = std::max(round_step(decades), 1.0);
    for (const double exponent : multiples_between(step, low_ - 1, high_)) {
        for (const double factor : {1, 2, 5}) {
            const double value = factor * std::pow(10, exponent);
            const double where = fraction(value);
            if (where >= 0 && where <= 1) ticks_.push_back({where, fmt::format("{:g}", value)});
            if (decades > 3) break;
        }
    }
}

} // namespace assay::report
