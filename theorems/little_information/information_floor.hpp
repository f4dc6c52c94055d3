#pragma once

// The two explicit forms of Lemma 17's bound. lemma_17_noisy_identity.cpp defines them.
#include "assay/assay.hpp"

assay::Real printed_floor(int n);
assay::Real fano_floor(int n);
