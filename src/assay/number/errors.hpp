#pragma once

#include <stdexcept>

namespace assay {

/// The expression has no meaning here: x/0, inf - inf, the logarithm of a negative number.
class Undefined : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The computation branched on a comparison that the current arithmetic cannot decide.
class Undecided : public std::exception {
public:
    const char* what() const noexcept override {
        return "a comparison could not be decided at the precision limit";
    }
};

/// The computation is past a stated limit of size. A search counts such a case as skipped.
class TooLarge : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace assay
