#pragma once

#include "assay/claim/request.hpp"
#include "assay/claim/value.hpp"

namespace assay {

/// What the points 1..n of a set stand for. It is asked only to write and read witnesses.
class Labels {
public:
    virtual ~Labels() = default;
    virtual Value label(int point) const = 0;
    /// The set as it reads in a domain: `X`, `Z^m`.
    virtual std::string name() const = 0;
};

/// The finite set over which a value is drawn: a number n for 1..n, or axes with labels, which
/// must outlive the draw.
struct Points {
    Points(int size) : axes(size) {}
    Points(Integer size) : axes(size) {}
    Points(const Axes& factors, const Labels* names) : axes(factors), labels(names) {}

    int size() const { return axes.size(); }
    Value label(int point) const { return labels != nullptr ? labels->label(point) : Value(point); }

    Axes axes;
    const Labels* labels = nullptr;
};

/// Labels the points of a product of ranges 1..n with tuples, in lexicographic order.
class TupleLabels final : public Labels {
public:
    explicit TupleLabels(std::vector<int> sizes) : sizes_(std::move(sizes)) {}
    Value label(int point) const override;
    std::string name() const override;
    Points points() const { return {Axes(sizes_), this}; }

private:
    std::vector<int> sizes_;
};

/// A distribution with rational masses, on labelled points.
Value to_value(const Distribution& distribution, const Points& points);
Value to_value(const Subset& subset, const Points& points);

} // namespace assay
