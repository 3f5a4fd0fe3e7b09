// Embree on the level, with one thread and the widest instructions that the CPU has.
//
// Timed for a ray: a copy of the ready RTCRay, and rtcIntersect1 or rtcOccluded1. Timed for the
// build: copying ready floats into its buffers, and the commit. Rays get its best tree as well as
// its default one. The build and the memory are those of the default tree; the quicker and the
// smaller trees, which trace more slowly, are shown for information.
#include <atomic>
#include <cstring>

#include <embree3/rtcore.h>

#include "tests/bench/libraries/libraries.h"

namespace {

struct Settings {
    const char *name;
    RTCBuildQuality quality;
    RTCSceneFlags flags;
};

constexpr Settings USUAL = {"default tree", RTC_BUILD_QUALITY_MEDIUM, RTC_SCENE_FLAG_NONE};
constexpr Settings BEST = {"high-quality tree", RTC_BUILD_QUALITY_HIGH, RTC_SCENE_FLAG_NONE};
constexpr Settings QUICK = {"low-quality tree", RTC_BUILD_QUALITY_LOW, RTC_SCENE_FLAG_NONE};
constexpr Settings SMALL = {"compact tree", RTC_BUILD_QUALITY_MEDIUM, RTC_SCENE_FLAG_COMPACT};

class Scene {
  public:
    RTCScene scene = nullptr;
    std::atomic<ssize_t> bytes = 0;

    Scene(const Level &drawn, const Settings &chosen) : level(drawn), settings(chosen) {
        rtcSetDeviceMemoryMonitorFunction(device, count_bytes, this);
        for (const col_vec &vertex : level.vertices) {
            coordinates.insert(coordinates.end(),
                               {float(vertex.x), float(vertex.y), float(vertex.z)});
        }
    }

    ~Scene() {
        clear();
        rtcReleaseDevice(device);
    }

    void clear() {
        if (scene != nullptr) {
            rtcReleaseScene(scene);
            scene = nullptr;
        }
    }

    void build() {
        scene = rtcNewScene(device);
        rtcSetSceneBuildQuality(scene, settings.quality);
        rtcSetSceneFlags(scene, settings.flags);
        RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetGeometryBuildQuality(mesh, settings.quality);
        fill(mesh, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, coordinates);
        fill(mesh, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, level.indices);
        rtcCommitGeometry(mesh);
        rtcAttachGeometry(scene, mesh);
        rtcReleaseGeometry(mesh);
        rtcCommitScene(scene);
    }

  private:
    const Level &level;
    Settings settings;
    RTCDevice device = rtcNewDevice("threads=1");
    std::vector<float> coordinates;

    static bool count_bytes(void *self, ssize_t change, bool) {
        static_cast<Scene *>(self)->bytes += change;
        return true;
    }

    template <typename Number>
    static void fill(RTCGeometry mesh, RTCBufferType type, RTCFormat format,
                     const std::vector<Number> &triples) {
        void *buffer =
            rtcSetNewGeometryBuffer(mesh, type, 0, format, 3 * sizeof(Number), triples.size() / 3);
        std::memcpy(buffer, triples.data(), triples.size() * sizeof(Number));
    }
};

RTCRay make_ray(const col_ray &ray) {
    RTCRay ready = {};
    ready.org_x = float(ray.origin.x);
    ready.org_y = float(ray.origin.y);
    ready.org_z = float(ray.origin.z);
    ready.dir_x = float(ray.direction.x);
    ready.dir_y = float(ray.direction.y);
    ready.dir_z = float(ray.direction.z);
    ready.tfar = float(ray.max_distance);
    ready.mask = ~0U;
    return ready;
}

double nearest_hit(RTCScene scene, const RTCRay &ray) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRayHit query;
    query.ray = ray;
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene, &context, &query);
    return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? MISS : query.ray.tfar;
}

double any_hit(RTCScene scene, const RTCRay &ray) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRay query = ray;
    rtcOccluded1(scene, &context, &query);
    return query.tfar < 0;
}

template <double (*trace)(RTCScene, const RTCRay &)>
void enter_rays(const Level &level, const std::vector<col_ray> &rays, Entries &entries) {
    for (const Settings &settings : {USUAL, BEST}) {
        const auto held = std::make_shared<Scene>(level, settings);
        held->build();
        const auto query = [held](const RTCRay &ray) { return trace(held->scene, ray); };
        entries.push_back({"Embree", settings.name, over(converted(rays, make_ray), query)});
    }
}

Entry build(const Level &level, const Settings &settings) {
    const auto scene = std::make_shared<Scene>(level, settings);
    return {"Embree", settings.name, [scene](Answers &) { scene->build(); },
            [scene] { scene->clear(); }};
}

Entry memory(const Level &level, const Settings &settings) {
    Scene scene(level, settings);
    scene.build();
    return {"Embree", settings.name, {}, {}, static_cast<double>(scene.bytes)};
}

} // namespace

void enter_embree(const Level &level, LevelQuery query, Entries &entries) {
    if (query == LevelQuery::ray) {
        enter_rays<nearest_hit>(level, level.rays, entries);
    } else if (query == LevelQuery::sight) {
        enter_rays<any_hit>(level, level.sight_lines, entries);
    } else if (query == LevelQuery::build) {
        entries.push_back(build(level, USUAL));
        entries.push_back(for_information(build(level, QUICK)));
    } else if (query == LevelQuery::bytes) {
        entries.push_back(memory(level, USUAL));
        entries.push_back(for_information(memory(level, SMALL)));
    }
}
