// In each round every entry makes one pass, in turn, so that a slow spell of the machine falls on
// all alike and none finds its data still in the nearest cache. An entry's best round counts.
#include "tests/bench/timing/measure.h"

#include "tests/bench/timing/clock.h"

namespace {

double one_pass(const Entry &entry, Answers &answers) {
    if (!entry.run) {
        return entry.bytes;
    }
    if (entry.prepare) {
        entry.prepare();
    }
    const double start = thread_nanoseconds();
    entry.run(answers);
    return thread_nanoseconds() - start;
}

double differing_share(const Answers &ours, const Answers &theirs, double tolerance) {
    if (ours.size() != theirs.size()) {
        return 1;
    }
    double differing = 0;
    for (size_t index = 0; index < ours.size(); index++) {
        const bool agrees = std::abs(ours[index] - theirs[index]) <= tolerance;
        differing += agrees ? 0 : 1;
    }
    return ours.empty() ? 0 : differing / static_cast<double>(ours.size());
}

} // namespace

std::vector<Result> measure(const Row &row, bool with_peers, unsigned long rounds) {
    Entries entries;
    const auto count = static_cast<double>(row.enter(with_peers, entries));
    if (!with_peers) {
        entries.resize(1);
    }
    std::vector<Answers> answers(entries.size());
    std::vector<Result> results = converted(entries, [](const Entry &entry) {
        return Result{entry.library, entry.method, entry.for_information, INFINITY, 0, true};
    });
    for (unsigned long round = 0; round < rounds; round++) {
        for (size_t index = 0; index < entries.size(); index++) {
            const double figure = one_pass(entries[index], answers[index]) / count;
            results[index].figure = std::min(results[index].figure, figure);
        }
    }
    for (size_t index = 0; index < entries.size(); index++) {
        Result &result = results[index];
        result.differing = differing_share(answers[0], answers[index], row.agreement.tolerance);
        result.agrees = result.differing <= row.agreement.share + entries[index].known_faults;
    }
    return results;
}
