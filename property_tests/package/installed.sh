# Installs to a scratch prefix, checks a claim file far from the checkout, and builds on the package.
source "$(dirname "$0")/common.sh"

cmake --install "$build_folder" --prefix "$scratch/prefix"
printf '```claim gibbs\nset X\ndist P, Q on X\nshow KL(P || Q) >= 0\n```\n' >paper.md
prefix/bin/assay check paper.md | grep '^ok *tested *paper/gibbs'
prefix/bin/assay check little-information/lemma-9/statement

# A module's author gets no third-party header, and none of assay's inner ones.
if grep -rE '#include <(gmp|mpf|boost|fmt)' prefix/include || [[ -e prefix/include/assay/search ]]; then
    exit 1
fi
use_outside_suite -DCMAKE_PREFIX_PATH="$scratch/prefix"
