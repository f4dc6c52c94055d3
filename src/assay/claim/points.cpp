#include "assay/claim/points.hpp"

#include <fmt/format.h>

namespace assay {

Value TupleLabels::label(int point) const {
    std::vector<Value> items(sizes_.size());
    int rest = point - 1;
    for (std::size_t i = sizes_.size(); i-- > 0; rest /= sizes_[i])
        items[i] = Value(rest % sizes_[i] + 1);
    return Value::sequence(std::move(items));
}

std::string TupleLabels::name() const { return fmt::format("{}-tuples", sizes_.size()); }

Value to_value(const Distribution& distribution, const Points& points) {
    // `pmf(1/2, 0, 1/2)` shows its zeros; a table of outcomes is easier to read without them.
    bool plain = true;
    for (int x = 1; x <= points.size() && plain; ++x) plain = points.label(x) == Value(x);
    Value::Entries masses;
    for (int x = 1; x <= distribution.size(); ++x) {
        const auto mass = distribution(x).rational();
        if (!mass) throw std::logic_error("a witness needs rational masses");
        if (plain || !mass->is_zero()) masses.emplace_back(points.label(x), *mass);
    }
    return Value::distribution(std::move(masses));
}

Value to_value(const Subset& subset, const Points& points) {
    std::vector<Value> members;
    for (const int x : subset.members()) members.push_back(points.label(x));
    return Value::set(std::move(members));
}

} // namespace assay
