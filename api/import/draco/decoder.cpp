/* The decoder's own process: the only code that calls libdraco. See decode.h. */
#include "api/import/draco/messages.h"

#include <draco/compression/decode.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <malloc.h>
#include <new>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>
#include <vector>

const char DRACO_DECODER_NAME[] = "collided-draco";

namespace {

uint16_t component_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return 5120;
    case draco::DT_UINT8:
        return 5121;
    case draco::DT_INT16:
        return 5122;
    case draco::DT_UINT16:
        return 5123;
    case draco::DT_UINT32:
        return 5125;
    case draco::DT_FLOAT32:
        return 5126;
    default:
        return 0;
    }
}

/* Joints and weights have no type of their own, so this goes by what is surely not needed. */
std::vector<const draco::PointAttribute *> attributes_of_shape(const draco::Mesh &mesh) {
    std::vector<const draco::PointAttribute *> kept;
    for (int i = 0; i < mesh.num_attributes(); i++) {
        draco::GeometryAttribute::Type type = mesh.attribute(i)->attribute_type();
        if (type != draco::GeometryAttribute::NORMAL && type != draco::GeometryAttribute::COLOR &&
            type != draco::GeometryAttribute::TEX_COORD) {
            kept.push_back(mesh.attribute(i));
        }
    }
    return kept;
}

void append(std::vector<char> &bytes, const void *data, size_t size) {
    const char *start = static_cast<const char *>(data);
    bytes.insert(bytes.end(), start, start + size);
}

void append_values(std::vector<char> &bytes, const draco::PointAttribute &attribute,
                   uint32_t point_count) {
    for (draco::PointIndex point(0); point < point_count; ++point) {
        if (attribute.mapped_index(point).value() >= attribute.size()) {
            _exit(DRACO_EXIT_DAMAGED);
        }
        append(bytes, attribute.GetAddressOfMappedIndex(point),
               static_cast<size_t>(attribute.byte_stride()));
    }
}

bool send_mesh(const draco::Mesh &mesh) {
    std::vector<const draco::PointAttribute *> attributes = attributes_of_shape(mesh);
    std::vector<char> bytes(attributes.size() * sizeof(draco_attribute));
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (draco::PointIndex corner : mesh.face(face)) {
            uint32_t point = corner.value();
            append(bytes, &point, sizeof point);
        }
    }
    for (size_t i = 0; i < attributes.size(); i++) {
        const draco::PointAttribute &attribute = *attributes[i];
        draco_attribute entry = {bytes.size(), attribute.unique_id(),
                                 component_of(attribute.data_type()), attribute.num_components()};
        std::memcpy(&bytes[i * sizeof entry], &entry, sizeof entry);
        append_values(bytes, attribute, mesh.num_points());
    }
    draco_reply reply = {bytes.size(), mesh.num_points(), mesh.num_faces(), attributes.size()};
    return draco_send(STDIN_FILENO, &reply, sizeof reply) &&
           draco_send(STDIN_FILENO, bytes.data(), bytes.size());
}

bool do_job(const draco_job &job) {
    std::vector<char> packed(job.packed_size);
    if (!draco_receive(STDIN_FILENO, packed.data(), packed.size())) {
        return false;
    }
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    draco::Mesh mesh;
    return draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh).ok() && send_mesh(mesh);
}

uint64_t mapped_bytes() {
    uint64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
}

void limit(int resource, uint64_t most) {
    rlimit limits = {};
    getrlimit(resource, &limits);
    limits.rlim_cur = std::min<rlim_t>(most, limits.rlim_max);
    if (setrlimit(resource, &limits) != 0) {
        _exit(DRACO_EXIT_NO_ROOM);
    }
}

/*
 * Whoever started the server may have ignored or blocked the signal that ends a long job. Those
 * that stop the server often go to its whole group, and it finishes its uploads first.
 */
void arrange_signals() {
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    sigaddset(&blocked, SIGTERM);
    sigprocmask(SIG_SETMASK, &blocked, nullptr);
    std::signal(SIGXCPU, SIG_DFL);
}

/* It runs before main, so that the server, the tests and the fuzzers can each be their own. */
__attribute__((constructor)) void serve_if_decoder() {
    if (std::strcmp(program_invocation_name, DRACO_DECODER_NAME) != 0) {
        return;
    }
    arrange_signals();
    std::set_new_handler([] { _exit(DRACO_EXIT_NO_ROOM); });
    uint64_t at_rest = mapped_bytes();
    prctl(PR_SET_DUMPABLE, 0); /* a bad file is no reason for a core dump */
    draco_job job = {};
    while (draco_receive(STDIN_FILENO, &job, sizeof job)) {
        limit(RLIMIT_AS, at_rest + job.max_memory);
        limit(RLIMIT_CPU, job.max_seconds);
        if (!do_job(job)) {
            _exit(DRACO_EXIT_DAMAGED);
        }
        malloc_trim(0); /* between jobs, the server counts nothing for this process */
    }
    _exit(0);
}

} // namespace
