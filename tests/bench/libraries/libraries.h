// How a library enters a task: as one entry for each of its methods that is worth timing.
//
// Whatever a library can work out from one shape and its pose is ready before the clock starts,
// in that library's own types. Each file says what its timed loops include.
#ifndef TESTS_BENCH_LIBRARIES_LIBRARIES_H
#define TESTS_BENCH_LIBRARIES_LIBRARIES_H

#include <functional>
#include <memory>

#include "tests/bench/workload/workload.h"

// One number for each query. `collide` and sight lines give 1 for yes and 0 for no; `contact` the
// depth, or 0; rays and sweeps the distance travelled, or MISS; a tick its count of pairs.
using Answers = std::vector<double>;
constexpr double MISS = -1;

using Run = std::function<void(Answers &)>;

struct Entry {
    std::string library;
    std::string method;
    Run run;                            // timed
    std::function<void()> prepare = {}; // before each run, and not timed
    double bytes = 0;                   // in place of a run, where memory is what is measured
    bool for_information = false;       // shown, but never the figure of its row
    double known_faults = 0;            // a further share of answers that may differ from ours
};

using Entries = std::vector<Entry>;

inline Entry for_information(Entry entry) {
    entry.for_information = true;
    return entry;
}

constexpr const char *OURS = "libcollide";

// The items as a library wants them.
template <typename Item, typename Convert>
auto converted(const std::vector<Item> &items, Convert convert) {
    std::vector<decltype(convert(items[0]))> results;
    results.reserve(items.size());
    for (const Item &item : items) {
        results.push_back(convert(item));
    }
    return results;
}

// The timed loop that all libraries share. The query is inlined into it.
template <typename Item, typename Query> Run over(std::vector<Item> items, Query query) {
    return [items = std::move(items), query](Answers &answers) {
        answers.resize(items.size());
        for (size_t index = 0; index < items.size(); index++) {
            answers[index] = query(items[index]);
        }
    };
}

// ODE's and FCL's capsules lie along Z.
inline col_quat rotation_from_z(const Form &form, col_quat rotation) {
    return form.kind == Kind::capsule ? rotation * turn_about({1, 0, 0}, -M_PI / 2) : rotation;
}

// The entries may refer to their task, which must outlast them.
void enter_ours(const PairTask &task, Entries &entries);
void enter_ours(const Level &level, LevelQuery query, Entries &entries);
void enter_ours(const Field &field, FieldQuery query, Entries &entries);
void enter_ours(const Crowd &crowd, CrowdQuery query, Entries &entries);
void enter_ode(const PairTask &task, Entries &entries);
void enter_ode(const Crowd &crowd, CrowdQuery query, Entries &entries);
void enter_bullet(const PairTask &task, Entries &entries);
void enter_bullet(const Level &level, LevelQuery query, Entries &entries);
void enter_bullet(const Field &field, FieldQuery query, Entries &entries);
void enter_bullet(const Crowd &crowd, CrowdQuery query, Entries &entries);
void enter_fcl(const PairTask &task, Entries &entries);
void enter_libccd(const PairTask &task, Entries &entries);
void enter_embree(const Level &level, LevelQuery query, Entries &entries);

inline void enter_peers(const PairTask &task, Entries &entries) {
    if (task.pairing.a == Kind::cylinder) {
        enter_bullet(task, entries);
        return;
    }
    enter_ode(task, entries);
    enter_bullet(task, entries);
    enter_fcl(task, entries);
    enter_libccd(task, entries);
}

#endif
