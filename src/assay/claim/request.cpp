#include "assay/claim/request.hpp"

#include "assay/number/errors.hpp"

#include <algorithm>
#include <climits>
#include <vector>

namespace assay {

namespace {

constexpr std::int64_t default_span = 39;

bool is_distribution(std::span<const Rational> row, MassRules rules) {
    const auto is_weight = [&](const Rational& weight) {
        return weight.is_integer() && weight >= (rules.positive ? 1 : 0);
    };
    if (!std::ranges::all_of(row, is_weight) || std::ranges::all_of(row, &Rational::is_zero)) {
        return false;
    }
    if (rules.order == MassRules::Order::any) return true;
    return rules.order == MassRules::Order::increasing
               ? std::ranges::is_sorted(row)
               : std::ranges::is_sorted(row, std::greater{});
}

} // namespace

std::int64_t Integers::search_from() const {
    if (least) return *least;
    return std::max(std::min<std::int64_t>(search_to(), 0), INT64_MIN + 2 * default_span) -
           default_span;
}

std::int64_t Integers::search_to() const {
    if (reach) return std::clamp(*reach, least.value_or(INT64_MIN), greatest.value_or(INT64_MAX));
    if (greatest) return *greatest;
    return std::clamp<std::int64_t>(least.value_or(0), 0, INT64_MAX - default_span) + default_span;
}

bool Integers::contains(const Rational& value) const {
    return value.is_integer() && (!least || value >= *least) && (!greatest || value <= *greatest);
}

bool Reals::contains(const Rational& value) const {
    return (!low || (low_open ? value > *low : value >= *low)) &&
           (!high || (high_open ? value < *high : value <= *high));
}

bool Reals::empty() const {
    return low && high && (low_open || high_open ? *low >= *high : *low > *high);
}

Axes::Axes(std::span<const int> sizes) : Axes(1) {
    double product = 1;
    for (const int size : sizes) product *= size;
    if (product > INT_MAX) throw TooLarge("a set has more than 2^31 points");
    size_ = static_cast<int>(product);
    if (sizes.empty() || sizes.size() > capacity || std::ranges::max(sizes) > UINT16_MAX) return;
    count_ = static_cast<int>(sizes.size());
    std::ranges::copy(sizes, sizes_.begin());
}

Axes Axes::subsets_of(int n) { return Axes(std::vector<int>(std::min(n, 32), 2)); }

bool Request::admits(std::span<const Rational> cells) const {
    if (cells.size() != cell_count()) return false;
    const auto all_in = [cells](const auto& domain) {
        return std::ranges::all_of(cells, [&](const Rational& x) { return domain.contains(x); });
    };
    switch (kind) {
    case Kind::integer: return all_in(integers);
    case Kind::reals: return all_in(reals);
    case Kind::points: return all_in(between(1, columns.size()));
    case Kind::subset: return all_in(between(0, 1));
    case Kind::weights: break;
    }
    for (std::size_t start = 0; start < cells.size(); start += width()) {
        if (!is_distribution(cells.subspan(start, width()), rules)) return false;
    }
    return true;
}

} // namespace assay
