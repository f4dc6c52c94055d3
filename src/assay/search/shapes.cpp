#include "assay/search/shapes.hpp"

#include <algorithm>

namespace assay::search {

namespace {

// A fraction strictly between 0 and 1.
Rational share(Style style, Dice& random) {
    const auto on_grid = [&](int steps) { return Rational(random.between(1, steps - 1), steps); };
    if (style == Style::coarse || style == Style::algebraic) return on_grid(random.between(2, 6));
    const int extreme = style == Style::extreme ? 12 : 2;
    switch (random.weighted({4, 6, extreme, extreme, 1})) {
    case 0: return on_grid(random.between(2, 12));
    case 1: return on_grid(1000);
    case 2: return random.between(1, 9) / large_factor(random);
    case 3: return 1 - random.between(1, 9) / large_factor(random);
    default: return Rational(1, 2) + random.between(-4, 4) / large_factor(random);
    }
}

enum class Shape {
    uniform,
    point,
    grid,
    smooth,
    sparse,
    two_level,
    decaying,
    scattered,
    nearby,
    structured
};

Shape choose_shape(Style style, bool has_like, bool is_joint, Dice& random) {
    const int near = has_like ? 1 : 0;
    const int joint = is_joint ? 1 : 0;
    const auto with_odds = [&](std::initializer_list<int> odds) {
        return static_cast<Shape>(random.weighted(odds));
    };
    switch (style) {
    case Style::coarse: return with_odds({2, 2, 8, 0, 4, 0, 0, 0, 0, 2 * joint});
    case Style::algebraic:
        return with_odds({8 - 7 * joint, 0, 1, 0, 1 + 5 * joint, 0, 0, 0, 0, 6 * joint});
    case Style::extreme: return with_odds({2, 2, 1, 0, 2, 6, 2, 5, 2 * near, 2 * joint});
    case Style::nearby: return with_odds({3, 0, 2, 2, 1, 1, 1, 0, 60 * near, 2 * joint});
    default: return with_odds({2, 1, 3, 6, 3, 3, 2, 2, 2 * near, 3 * joint});
    }
}

// A large factor by which the weights can be scaled; only deep dice leave machine integers.
Rational fitting_factor(ConstRow row, Dice& random) {
    const Rational factor = large_factor(random);
    const double room = 0x1p60 / std::max(1.0, total(row).to_double());
    return random.deep || factor.to_double() < room ? factor : whole(std::max(4.0, room));
}

void two_level(Row row, Dice& random) {
    const int n = static_cast<int>(row.size());
    const int heavy = random.coin() ? 1 : random.between(1, n - 1);
    const Rational ratio =
        random.chance(0.3) ? large_factor(random) : whole(random.spread(1.5, 60.0 * n));
    const int start = random.coin() ? 0 : random.below(n);
    for (int i = 0; i < n; ++i) row[(start + i) % n] = i < heavy ? ratio : 1;
}

void decaying(Row row, Dice& random) {
    const auto n = static_cast<double>(row.size());
    const bool geometric = random.coin();
    const double rate = geometric ? random.spread(0.3, 30) / n : random.spread(0.3, 3);
    const bool reversed = random.chance(0.3);
    for (std::size_t i = 0; i < row.size(); ++i) {
        const auto rank = static_cast<double>(i + 1);
        const double above_last =
            geometric ? std::exp(rate * (n - rank)) : std::pow(n / rank, rate);
        row[reversed ? row.size() - 1 - i : i] = whole(8 * above_last);
    }
}

void nearby(Row row, ConstRow like, Dice& random) {
    std::ranges::copy(like, row.begin());
    const int n = static_cast<int>(row.size());
    const int kind = random.weighted({1, 1, 4, 4});
    if (kind == 0) return;
    if (kind == 1) return std::swap(row[random.below(n)], row[random.below(n)]);
    const Rational factor = fitting_factor(row, random);
    for (Rational& weight : row) weight *= factor + (kind == 2 ? random.between(-3, 3) : 0);
    if (kind == 2) return;
    Rational& from = row[random.below(n)];
    if (from.is_zero()) return;
    from -= 1;
    row[random.below(n)] += 1;
}

} // namespace

Rational large_factor(Dice& random) {
    static constexpr auto powers = [] {
        std::array<std::int64_t, 16> table{1};
        for (std::size_t i = 1; i < table.size(); ++i) table[i] = 10 * table[i - 1];
        return table;
    }();
    switch (random.deep ? random.weighted({1, 1, 2, 6}) : random.weighted({10, 8, 1})) {
    case 0: return powers[random.between(1, 4)];
    case 1: return powers[random.between(4, 9)];
    case 2: return powers[random.between(10, 15)];
    default: return Rational(powers[15]) * powers[random.between(1, 15)];
    }
}

Rational real_shape(const Reals& domain, Style style, Dice& random) {
    if (random.chance(style == Style::algebraic ? 0.5 : 0.12)) {
        const auto& end = random.coin() ? domain.low : domain.high;
        if (domain.contains(end.value_or(0))) return end.value_or(0);
    }
    const Rational part = share(style, random);
    if (domain.low && domain.high) return *domain.low + part * (*domain.high - *domain.low);
    Rational distance = part / (1 - part);
    if (random.chance(0.2)) distance *= random.between(2, 12);
    if (domain.low) return *domain.low + distance;
    if (domain.high) return *domain.high - distance;
    return random.coin() ? distance : -distance;
}

void add_specks(Row row, Dice& random) {
    const Rational factor = fitting_factor(row, random);
    const bool everywhere = random.chance(0.2);
    for (Rational& weight : row) weight = weight * factor + (everywhere ? random.between(0, 2) : 0);
    for (int specks = random.chance(0.75) ? 1 : 2; specks > 0; --specks)
        row[random.below(std::ssize(row))] += 1;
}

void weight_shape(Row row, const Axes& axes, ConstRow like, Style style, Dice& random) {
    const int n = static_cast<int>(row.size());
    const Shape shape =
        n == 1 ? Shape::uniform : choose_shape(style, !like.empty(), axes.count() > 1, random);
    const auto each = [&](auto&& weight) { std::ranges::generate(row, weight); };
    switch (shape) {
    case Shape::uniform: std::ranges::fill(row, 1); break;
    case Shape::point:
    case Shape::sparse: {
        std::ranges::fill(row, 0);
        const int most = random.chance(0.7) ? std::min(n, 6) : n;
        const int atoms = shape == Shape::point ? 1 : random.between(2, most);
        const int heaviest = random.chance(0.6) ? 1 : random.between(2, 9);
        for (int i = 0; i < atoms; ++i) row[random.below(n)] = random.between(1, heaviest);
        break;
    }
    case Shape::grid:
        each([&, low = random.chance(0.4) ? 1 : 0, high = random.between(2, 6)] {
            return random.between(low, high);
        });
        break;
    case Shape::smooth:
        each([&, skewed = random.coin()] {
            return 1 + random.below(skewed ? 1 + random.below(2000) : 1000);
        });
        break;
    case Shape::two_level: two_level(row, random); break;
    case Shape::decaying: decaying(row, random); break;
    case Shape::scattered:
        each([&, range = large_factor(random).to_double()] {
            return whole(random.spread(1, range));
        });
        break;
    case Shape::nearby: nearby(row, like, random); break;
    case Shape::structured: structured_law(row, axes, random); break;
    }
    const bool has_structure =
        shape <= Shape::point || shape == Shape::sparse || shape == Shape::structured;
    const double speck_chance = style == Style::extreme ? 0.6 : style == Style::coarse ? 0 : 0.15;
    if (n > 1 && has_structure && random.chance(speck_chance)) add_specks(row, random);
}

} // namespace assay::search
