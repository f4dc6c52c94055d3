#include "assay/search/evidence.hpp"

#include <algorithm>

namespace assay {

namespace {

constexpr std::size_t most_variables = 64;
constexpr std::size_t most_introductions = 6;

Specimen keep(const CaseRecord& record, Unit unit, const Instance* example) {
    return {unit, {record.trace().begin(), record.trace().end()}, example, example != nullptr};
}

void keep_earlier(std::optional<Specimen>& kept, std::optional<Specimen>&& other) {
    if (other && (!kept || other->unit < kept->unit)) kept = std::move(other);
}

void raise(std::vector<double>& ratios, std::size_t place, double ratio) {
    if (place >= ratios.size()) ratios.resize(place + 1, NAN);
    if (!(ratios[place] >= ratio) && !std::isnan(ratio)) ratios[place] = ratio;
}

// Returns whether the case drew a name that is new.
bool note_variables(std::vector<VariableSeen>& variables, const CaseRecord& record, bool held) {
    const std::size_t before = variables.size();
    auto place = variables.begin();
    for (std::size_t i = 0; i < std::min(record.drawn, most_variables); ++i) {
        const Draw& draw = record.draws[i];
        if (record.is_ingredient[i]) continue;
        if (place == variables.end() || place->name != draw.name)
            place = std::ranges::find(variables, draw.name, &VariableSeen::name);
        if (place == variables.end()) {
            if (variables.size() == most_variables) continue;
            place = variables.insert(place, {draw.name, draw.request});
        }
        place->varies = place->varies || place->request != draw.request;
        if (held && draw.request.kind == Request::Kind::integer)
            place->reached = std::max(place->reached, draw.cells[0].to_integer());
        ++place;
    }
    return variables.size() > before;
}

} // namespace

int size_class(std::int64_t size) {
    return static_cast<int>(size <= 16 ? size
                                       : 12 + std::bit_width(static_cast<std::uint64_t>(size - 1)));
}

std::int64_t largest_in_class(int size_class) {
    if (size_class <= 16) return size_class;
    return size_class >= 75 ? INT64_MAX : std::int64_t{1} << (size_class - 12);
}

void Evidence::add(const CaseRecord& record, Unit unit, const Instance* example) {
    const bool held = record.outcome == Outcome::holds || record.outcome == Outcome::violated;
    ++cases;
    const bool introduces = note_variables(variables, record, held) || (held && premise_held == 0);
    if (introduces && introductions.size() < most_introductions)
        introductions.push_back(keep(record, unit, example));
    strict_tie_undecided = strict_tie_undecided ||
                           (record.strict_tie_undecided && record.outcome == Outcome::undecided);
    if (record.outcome == Outcome::undecided) ++undecided;
    if (record.outcome == Outcome::skipped && skipped++ == 0) skip_reason = record.reason;
    if (record.outcome == Outcome::undefined && !undefined_case)
        undefined_case = keep(record, unit, example);
    if (record.outcome == Outcome::violated && !counterexample)
        counterexample = keep(record, unit, example);
    if (!held) return;

    ++premise_held;
    // 53 bits survive any tool that handles the JSON of a shard.
    if (record.identifying && distinct.size() < enough_distinct_cases)
        distinct.insert(record.identity >> 11);
    for (const auto& [name, bounds] : record.observations) {
        double& largest = observations.try_emplace(name, bounds.low).first->second;
        largest = std::max(largest, bounds.low);
    }
    if (record.degenerate()) ++degenerate;
    if (record.degenerate() || record.outcome == Outcome::violated) return;
    for (const Margin& margin : record.margins) {
        if (!std::isfinite(margin.ratio)) continue;
        ComparisonSeen& seen = comparisons[margin.site];
        if (margin.ratio > seen.ratio) {
            seen.ratio = margin.ratio;
            seen.tightest = keep(record, unit, example);
        }
        for (std::size_t i = 0; i < std::min(record.drawn, most_variables); ++i) {
            const Draw& draw = record.draws[i];
            if (draw.request.kind != Request::Kind::integer || record.is_ingredient[i]) continue;
            const auto size = draw.cells[0].to_integer();
            if (size >= 0) raise(seen.by_size[draw.name], size_class(*size), margin.ratio);
        }
    }
}

void Evidence::merge(Evidence other) {
    cases += other.cases;
    premise_held += other.premise_held;
    undecided += other.undecided;
    skipped += other.skipped;
    degenerate += other.degenerate;
    distinct.merge(other.distinct);
    while (distinct.size() > enough_distinct_cases) distinct.erase(std::prev(distinct.end()));
    strict_tie_undecided = strict_tie_undecided || other.strict_tie_undecided;
    exhausted = exhausted || other.exhausted;
    if (skip_reason.empty()) skip_reason = std::move(other.skip_reason);

    bool introduces = premise_held == other.premise_held;
    for (VariableSeen& variable : other.variables) {
        const auto known = std::ranges::find(variables, variable.name, &VariableSeen::name);
        if (known != variables.end()) {
            known->varies = known->varies || variable.varies || known->request != variable.request;
            known->reached = std::max(known->reached, variable.reached);
        } else if (variables.size() < most_variables) {
            variables.push_back(std::move(variable));
            introduces = true;
        }
    }
    if (introduces && introductions.size() < 3 * most_introductions)
        std::ranges::move(other.introductions, std::back_inserter(introductions));
    for (auto& [site, theirs] : other.comparisons) {
        ComparisonSeen& ours = comparisons[site];
        for (const auto& [name, ratios] : theirs.by_size) {
            for (std::size_t i = 0; i < ratios.size(); ++i) raise(ours.by_size[name], i, ratios[i]);
        }
        if (std::pair(theirs.ratio, ours.tightest.unit) >
            std::pair(ours.ratio, theirs.tightest.unit)) {
            theirs.by_size = std::move(ours.by_size);
            ours = std::move(theirs);
        }
    }
    for (const auto& [name, value] : other.observations) {
        double& largest = observations.try_emplace(name, value).first->second;
        largest = std::max(largest, value);
    }
    keep_earlier(counterexample, std::move(other.counterexample));
    keep_earlier(undefined_case, std::move(other.undefined_case));
}

const ComparisonSeen* Evidence::loosest() const {
    const auto found =
        std::ranges::min_element(comparisons, {}, [](const auto& it) { return it.second.ratio; });
    return found == comparisons.end() ? nullptr : &found->second;
}

bool Evidence::is_final() const { return counterexample || exhausted; }

} // namespace assay
