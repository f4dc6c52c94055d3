#pragma once

#include "assay/language/typing/program.hpp"

namespace assay::language {

/// Recognises terms that have a value, with every number in it finite, in every case. A proof may
/// ignore a premise only if that premise cannot be undefined. When in doubt the answer is no.
class Totality {
public:
    bool is_total(TermRef term);

private:
    std::map<TermRef, bool> known_;
};

} // namespace assay::language
