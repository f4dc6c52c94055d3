// Moves on distributions. Many keep a structure intact, since premises and counterexamples both
// live on structures: ties between masses, a support, independence, a set of marginals.
#include "assay/search/moves.hpp"
#include "assay/search/shapes.hpp"

#include <algorithm>
#include <bit>

namespace assay::search {

namespace {

// Multiplies the chosen weights by a fraction near `factor`, exactly, so that products survive.
template <typename Chosen> void scale(Row row, double factor, Chosen chosen) {
    const double larger = std::max(factor, 1 / factor);
    const Rational bottom = whole(std::min(1e9, std::max(1.0, 1 / (larger - 1 + 1e-12))));
    const Rational top = std::max(bottom + 1, whole(bottom.to_double() * larger));
    // Past machine integers the weights are about to be rounded anyway.
    const bool exactly = total(row).to_double() * top.to_double() < 0x1p62;
    const double rounded_up =
        std::min(bottom.to_double(), 0x1p61 / larger / total(row).to_double());
    for (int i = 0; i < std::ssize(row); ++i) {
        const bool grows = chosen(i) == (factor > 1);
        if (exactly) {
            row[i] *= grows ? top : bottom;
        } else if (!row[i].is_zero()) {
            row[i] = whole(row[i].to_double() * std::max(1.0, rounded_up) * (grows ? larger : 1));
        }
    }
}

// Gives the weights enough digits for a relative change of `step` to show.
void refine(Row row, double step) {
    double least = HUGE_VAL;
    for (const Rational& weight : row) {
        if (!weight.is_zero()) least = std::min(least, weight.to_double());
    }
    const double wanted = std::min({0x1p29, 16 / step, 0x1p60 * least / total(row).to_double()});
    if (least >= wanted) return;
    const Rational factor = whole(std::exp2(std::ceil(std::log2(wanted / least))));
    for (Rational& weight : row) weight *= factor;
}

int point_with_mass(ConstRow row, Dice& random) {
    const int n = static_cast<int>(row.size());
    int point = random.below(n);
    for (int tries = 0; tries < 8 && row[point].is_zero(); ++tries) point = random.below(n);
    while (row[point].is_zero()) point = (point + 1) % n;
    return point;
}

// Adds and subtracts mass alternately on the corners of a box. Every marginal that leaves out one
// of the box's axes stays as it was.
void interact(Row row, const Axes& axes, Dice& random) {
    const Coordinates corner = coordinates(axes, point_with_mass(row, random));
    std::vector<std::pair<int, int>> sides;
    const bool all_axes = random.coin();
    for (int axis = 0; axis < axes.count() && sides.size() < 5; ++axis) {
        if (axes[axis] < 2 || (!all_axes && random.chance(0.4))) continue;
        sides.emplace_back(axis, (corner[axis] + random.between(1, axes[axis] - 1)) % axes[axis]);
    }
    if (sides.empty()) return;
    std::vector<int> points;
    for (unsigned mask = 0; mask < 1U << sides.size(); ++mask) {
        Coordinates place = corner;
        for (std::size_t i = 0; i < sides.size(); ++i) {
            if ((mask >> i & 1U) != 0) place[sides[i].first] = sides[i].second;
        }
        points.push_back(index_at(axes, place));
    }
    Rational amount = row[points[0]];
    for (unsigned mask = 0; mask < points.size(); ++mask) {
        if (std::popcount(mask) % 2 == 0) amount = std::min(amount, row[points[mask]]);
    }
    const int parts = random.coin() ? 1 : random.between(2, 8);
    for (Rational& weight : row) weight *= parts;
    for (unsigned mask = 0; mask < points.size(); ++mask)
        row[points[mask]] += std::popcount(mask) % 2 == 0 ? -amount : amount;
}

// Along the line through another distribution: towards it for a factor below 1.
void slide(Row row, ConstRow anchor, double factor) {
    const double own_total = total(row).to_double();
    const double anchor_total = total(anchor).to_double();
    std::vector<double> masses(row.size());
    double least = 1;
    for (std::size_t i = 0; i < row.size(); ++i) {
        const double base = anchor[i].to_double() / anchor_total;
        masses[i] = std::max(0.0, base + factor * (row[i].to_double() / own_total - base));
        if (masses[i] > 0) least = std::min(least, masses[i]);
    }
    for (std::size_t i = 0; i < row.size(); ++i)
        row[i] = whole(masses[i] * std::max(1 / least, std::min(0x1p24 / least, 0x1p58)));
}

// A row of the case on the same points, other than `row`; empty if the one it tries is not.
Row partner_of(Row row, Trace& others, Dice& random) {
    for (int tries = 0; tries < 6; ++tries) {
        Draw& other = others[random.below(std::ssize(others))];
        if (other.request.kind != Request::Kind::weights || other.cells.empty() ||
            other.request.width() != std::ssize(row))
            continue;
        const Row found = row_of(other, random.below(other.request.rows.size()));
        if (found.data() != row.data() && support_size(found) > 0) return found;
    }
    return {};
}

enum class Move {
    scale_point,
    scale_level,
    scale_slice,
    transfer,
    remove,
    seed,
    swap,
    level,
    jiggle,
    temper,
    round,
    interact,
    concentrate,
    flatten,
    copy,
    slide
};

void move_row(Row row, const Axes& axes, ConstRow partner, double stride, Dice random) {
    const int n = static_cast<int>(row.size());
    const int joint = axes.count() > 1 ? 1 : 0;
    const int paired = partner.empty() ? 0 : 1;
    const auto move = static_cast<Move>(random.weighted(
        {10, 6, 3 * joint, 6, 3, 4, 3, 3, 5, 2, 1, 3 * joint, 1, 1, paired, 4 * paired}));
    const double factor = step_factor(stride, random);
    const int other = random.below(n);
    Dice point_choice = random.fork();
    const int point = point_with_mass(row, point_choice);
    switch (move) {
    case Move::scale_point: scale(row, factor, [&](int i) { return i == point; }); break;
    case Move::scale_level:
        scale(row, factor, [&, level = row[point]](int i) { return row[i] == level; });
        break;
    case Move::scale_slice: {
        const int axis = random.below(axes.count());
        const int slice = coordinates(axes, point)[axis];
        scale(row, factor, [&](int i) { return coordinates(axes, i)[axis] == slice; });
        break;
    }
    case Move::transfer: {
        const double part = random.chance(0.3) ? 1 : 1 - std::min(factor, 1 / factor);
        if (part < 1) refine(row, part);
        const Rational amount =
            part < 1 ? std::min(row[point], whole(row[point].to_double() * part)) : row[point];
        row[point] -= amount;
        row[other] += amount;
        break;
    }
    case Move::remove: row[point] = 0; break;
    case Move::seed: add_specks(row, random); break;
    case Move::swap: std::swap(row[point], row[other]); break;
    case Move::level: row[other] = row[point]; break;
    case Move::jiggle:
        refine(row, stride);
        for (Rational& weight : row)
            weight = whole(weight.to_double() * std::exp(stride * random.bell()));
        break;
    case Move::temper: {
        const double power = std::clamp(factor, 0.5, 2.0);
        const double least = std::ranges::min(row, {}, [](const Rational& it) {
                                 return it.is_zero() ? HUGE_VAL : it.to_double();
                             }).to_double();
        for (Rational& weight : row)
            weight = whole(0x1p16 * std::pow(weight.to_double() / least, power));
        break;
    }
    case Move::round: round_to_total(row, whole(random.spread(2, 100)), random.coin()); break;
    case Move::interact: interact(row, axes, random); break;
    case Move::concentrate:
        for (int i = 0; i < n; ++i) row[i] = i == other ? 1 : 0;
        break;
    case Move::flatten:
        for (const bool all = random.coin(); Rational & weight : row)
            weight = all || !weight.is_zero() ? 1 : 0;
        break;
    case Move::copy: std::ranges::copy(partner, row.begin()); break;
    case Move::slide: slide(row, partner, factor); break;
    }
    if (support_size(row) == 0) row[other] = 1;
    trim(row, random.deep);
}

} // namespace

void move_weights(Draw& draw, Trace& others, double stride, Dice& random) {
    const Axes& axes = draw.request.columns;
    const int rows = draw.request.rows.size();
    const Row row = row_of(draw, random.below(rows));
    const Row partner = partner_of(row, others, random);
    const Dice choices = random.fork();
    const double kind = random.unit();
    if (rows > 1 && kind < 0.15) {
        // The same move in every row keeps a kernel's symmetry.
        for (int each = 0; each < rows; ++each)
            move_row(row_of(draw, each), axes, {}, stride, choices);
    } else if (rows > 1 && kind < 0.3) {
        std::ranges::fill(row, 0);
        row[random.below(axes.size())] = 1;
    } else if (!partner.empty() && kind > 0.8) {
        // The same move in two distributions keeps them close.
        move_row(row, axes, {}, stride, choices);
        move_row(partner, axes, {}, stride, choices);
    } else {
        move_row(row, axes, partner, stride, choices);
    }
}

} // namespace assay::search
