// Functions and joint laws built from groups, orders and symmetries.
#include "assay/search/shapes.hpp"

#include <algorithm>
#include <bit>

namespace assay::search {

namespace {

enum class Rule {
    sum,
    linear,
    exclusive_or,
    product,
    largest,
    smallest,
    one_coordinate,
    threshold,
    symmetric,
    ties,
    order,
    differences
};

int apply(Rule rule, std::span<const int> x, int values, std::uint64_t key) {
    // A table of arbitrary values, looked up by hashing.
    const auto arbitrary = [&](std::uint64_t entry) {
        return Random(key + entry * 0x632be59bd9b4e019U).below(values);
    };
    Random parameters(key);
    std::uint64_t folded = rule == Rule::product ? 1 : 0;
    std::uint64_t sum = 0;
    for (const int coordinate : x) {
        sum += coordinate;
        if (rule == Rule::linear)
            folded += static_cast<std::uint64_t>(coordinate) * parameters.below(values);
        if (rule == Rule::exclusive_or) folded ^= coordinate;
        if (rule == Rule::product) folded *= coordinate;
        if (rule == Rule::symmetric) folded += Random(coordinate).next();
        if (rule == Rule::ties)
            folded = 4 * folded + (coordinate == x.front() ? 2 : 0) + (coordinate == 0 ? 1 : 0);
    }
    switch (rule) {
    case Rule::sum: return static_cast<int>(sum % values);
    case Rule::largest: return *std::ranges::max_element(x) % values;
    case Rule::smallest: return *std::ranges::min_element(x) % values;
    case Rule::one_coordinate: return x[parameters.below(std::ssize(x))] % values;
    case Rule::threshold: {
        const bool low = std::cmp_less_equal(sum, parameters.below(std::ssize(x) + 1));
        return low == parameters.coin() ? values - 1 : 0;
    }
    case Rule::symmetric:
    case Rule::ties: return arbitrary(folded);
    case Rule::order:
        return arbitrary(1 + (x.front() < x.back() ? 1 : 0) + (x.front() <= x.back() ? 1 : 0));
    case Rule::differences:
        return arbitrary(parameters.coin() ? x.front() ^ x.back() : x.front() - x.back());
    default: return static_cast<int>(folded % values);
    }
}

void product_law(Row row, const Axes& axes, Dice& random) {
    std::ranges::fill(row, 1);
    for (int axis = 0, stride = axes.size(); axis < axes.count(); ++axis) {
        stride /= axes[axis];
        const std::uint64_t key = random.next();
        for (int i = 0; i < axes.size(); ++i)
            row[i] *= Random(key + i / stride % axes[axis]).between(1, 4);
    }
}

// Each variable reads some bits of a uniform word through parities: a linear code over F_2.
int parities(int word, int values, Random forms) {
    int result = 0;
    for (int known = 2; known <= values; known *= 2) {
        result = 2 * result + std::popcount(static_cast<unsigned>(word & forms.below(256))) % 2;
    }
    return result;
}

} // namespace

void structured_function(std::vector<int>& images, const Axes& axes, int values, Dice& random) {
    // On a cube the thresholds are the Hamming balls, which are extremal for many things.
    const int thresholds = values == 2 && axes.count() > 2 ? 20 : 3;
    const auto rule =
        static_cast<Rule>(random.weighted({4, 3, 4, 1, 1, 1, 2, thresholds, 3, 3, 2, 2}));
    const std::uint64_t key = random.next();
    images.resize(axes.size());
    for (int i = 0; i < axes.size(); ++i) {
        images[i] = apply(rule, std::span(coordinates(axes, i).data(), axes.count()), values, key);
    }
}

void structured_law(Row row, const Axes& axes, Dice& random) {
    enum class Build { product, code, algebraic, arbitrary };
    const auto build = static_cast<Build>(random.weighted({1, 3, 4, 2}));
    if (build == Build::product) return product_law(row, axes, random);

    const int base = build == Build::code ? 2 : std::clamp(axes[random.below(axes.count())], 2, 5);
    const Axes sources(
        std::vector<int>(random.between(2, base == 2 ? 4 : 3) - (base > 3 ? 1 : 0), base));
    std::vector<int> outcome(sources.size());
    std::vector<int> images(sources.size());
    for (int axis = 0; axis < axes.count(); ++axis) {
        const Random forms(random.next());
        if (build == Build::algebraic && random.coin()) {
            structured_function(images, sources, axes[axis], random);
        } else {
            for (int i = 0; i < sources.size(); ++i) {
                const Coordinates place = coordinates(sources, i);
                images[i] = build == Build::code ? parities(i, axes[axis], forms)
                            : build == Build::arbitrary
                                ? random.below(axes[axis])
                                : apply(Rule::linear, std::span(place.data(), sources.count()),
                                        std::min(base, axes[axis]), Random(forms).next());
            }
        }
        for (int i = 0; i < sources.size(); ++i) outcome[i] = outcome[i] * axes[axis] + images[i];
    }
    // The sources are uniform, or the first of them is biased.
    const int bias = random.chance(0.25) ? random.between(2, 9) : 1;
    std::ranges::fill(row, 0);
    for (int i = 0; i < sources.size(); ++i)
        row[outcome[i]] += i < sources.size() / base ? bias : 1;
}

} // namespace assay::search
