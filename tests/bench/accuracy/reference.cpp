// The signed distance of two convex shapes is the widest gap between their shadows on any line.
// For polytopes the best line is a face's normal, runs from a corner to a corner or squarely to an
// edge, or is square to two edges. All of those are tried, and radii are taken off at the end.
#include "tests/bench/accuracy/reference.h"

#include <algorithm>
#include <set>

#include <Eigen/Geometry>

namespace {

using Real = long double;
using Vector = Eigen::Matrix<Real, 3, 1>;
using Edge = std::pair<size_t, size_t>;

struct Polytope {
    std::vector<Vector> corners;
    std::vector<Vector> normals;
    std::set<Edge> edges;
};

Vector widen(col_vec vector) {
    return {vector.x, vector.y, vector.z};
}

std::vector<Vector> corners_of(const Form &form) {
    std::vector<Vector> corners;
    if (form.kind == Kind::sphere) {
        corners = {{0, 0, 0}};
    } else if (form.kind == Kind::capsule) {
        corners = {{0, -form.half_length, 0}, {0, form.half_length, 0}};
    } else if (form.kind == Kind::box) {
        for (unsigned bits = 0; bits < 8; bits++) {
            const Vector signs(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1);
            corners.emplace_back(signs.cwiseProduct(widen(form.half_extents)));
        }
    }
    for (const col_vec &point : form.points) {
        corners.push_back(widen(point));
    }
    return corners;
}

// Three corners make a face if no two others lie on opposite sides of them. A line too many does
// no harm, so a doubtful side counts as neither.
void add_if_face(Polytope &polytope, size_t first, size_t second, size_t third) {
    const std::vector<Vector> &corners = polytope.corners;
    const Vector normal = (corners[second] - corners[first]).cross(corners[third] - corners[first]);
    bool above = false;
    bool below = false;
    for (const Vector &corner : corners) {
        const Real height = normal.dot(corner - corners[first]);
        above = above || height > 1e-15L;
        below = below || height < -1e-15L;
    }
    if (!above || !below) {
        polytope.normals.push_back(normal);
        polytope.edges.insert({{first, second}, {first, third}, {second, third}});
    }
}

Polytope make_polytope(const Form &form) {
    Polytope polytope = {corners_of(form), {}, {}};
    if (form.kind == Kind::capsule) {
        polytope.edges.emplace(0, 1);
    }
    for (size_t third = 0; third < polytope.corners.size(); third++) {
        for (size_t second = 0; second < third; second++) {
            for (size_t first = 0; first < second; first++) {
                add_if_face(polytope, first, second, third);
            }
        }
    }
    return polytope;
}

Polytope place(Polytope polytope, const col_pose &pose, col_vec origin) {
    const col_quat &turn = pose.rotation;
    const auto rotation = Eigen::Quaternion<Real>(turn.w, turn.x, turn.y, turn.z).normalized();
    const Vector position = widen(pose.position) - widen(origin);
    for (Vector &corner : polytope.corners) {
        corner = rotation * corner + position;
    }
    for (Vector &normal : polytope.normals) {
        normal = rotation * normal;
    }
    return polytope;
}

class WidestGap {
  public:
    WidestGap(const Polytope &first, const Polytope &second) : a(first), b(second) {
    }

    Real find() {
        try_features_of(a, b);
        try_features_of(b, a);
        for (const Vector &from : a.corners) {
            for (const Vector &to : b.corners) {
                try_line(to - from);
            }
        }
        for (const Edge &first : a.edges) {
            for (const Edge &second : b.edges) {
                try_line(along(a, first).cross(along(b, second)));
            }
        }
        return widest;
    }

  private:
    const Polytope &a, &b;
    Real widest = -HUGE_VALL;
    std::vector<Vector> steps;

    static Vector along(const Polytope &polytope, const Edge &edge) {
        return polytope.corners[edge.second] - polytope.corners[edge.first];
    }

    // No gap is wider than the step between any two corners, so the steps that set earlier
    // gaps rule out most directions at once.
    void try_direction(const Vector &direction) {
        const auto rules_out = [&](const Vector &step) { return direction.dot(step) <= widest; };
        if (std::any_of(steps.begin(), steps.end(), rules_out)) {
            return;
        }
        const auto is_before = [&](const Vector &first, const Vector &second) {
            return direction.dot(first) < direction.dot(second);
        };
        steps.emplace_back(*std::min_element(b.corners.begin(), b.corners.end(), is_before) -
                           *std::max_element(a.corners.begin(), a.corners.end(), is_before));
        widest = std::max(widest, direction.dot(steps.back()));
    }

    void try_line(const Vector &line) {
        if (line.squaredNorm() > 0) {
            const Vector direction = line.normalized();
            try_direction(direction);
            try_direction(-direction);
        }
    }

    void try_features_of(const Polytope &own, const Polytope &other) {
        for (const Vector &normal : own.normals) {
            try_line(normal);
        }
        for (const Edge &edge : own.edges) {
            const Vector axis = along(own, edge);
            for (const Vector &corner : other.corners) {
                try_line(axis.cross(corner - own.corners[edge.first]).cross(axis));
            }
        }
    }
};

} // namespace

std::vector<long double> reference_distances(const PairTask &task) {
    std::vector<Polytope> polytopes(task.forms.size());
    std::transform(task.forms.begin(), task.forms.end(), polytopes.begin(), make_polytope);
    std::vector<Real> distances;
    for (const Pair &pair : task.pairs) {
        const col_vec origin = pair.a.pose.position;
        const Polytope a = place(polytopes[pair.a.form], pair.a.pose, origin);
        const Polytope b = place(polytopes[pair.b.form], pair.b.pose, origin);
        distances.push_back(WidestGap(a, b).find() - task.forms[pair.a.form].radius -
                            task.forms[pair.b.form].radius);
    }
    return distances;
}
