/*
 * The layout is in section 4 of https://sqlite.org/fileformat2.html. Each frame's checksum goes on
 * from the one before, and SQLite stops at the first frame that does not fit.
 *
 * Much may rightly lie beyond that frame: the rest of a torn write, the ends of transactions that
 * failed and were written over, and frames from before the log restarted, which have other salts.
 * But SQLite goes on from a commit only once it is synced. So if a frame there continues a commit,
 * everything before it was once whole on the disk.
 */
#include "server/store/sqlite/write_ahead_log.h"

#include <endian.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MAGIC = 0x377F0682, SMALLEST_PAGE = 512, LARGEST_PAGE = 65536, SECTOR_BYTES = 512 };

/* These are laid out as in the file, where numbers are big-endian. */
typedef struct word_pair {
    uint32_t first, second;
} word_pair;

typedef struct log_header {
    uint32_t magic; /* its lowest bit says that checksums read words as big-endian */
    uint32_t version, page_size, restarts;
    word_pair salts, checksum;
} log_header;

typedef struct frame_label {
    uint32_t page_number;
    uint32_t commit_mark; /* the database's size in a transaction's last frame, and otherwise 0 */
} frame_label;

typedef struct frame {
    frame_label label;
    word_pair salts, checksum;
    unsigned char page[];
} frame;

typedef struct log_reader {
    log_header header;
    size_t page_size;
    frame *frame;
    uint64_t offset; /* of that frame */

    /* Of the frame before. The checksums differ if it is broken, and either may be the true one. */
    word_pair stored, computed;
    bool follows_commit, follows_break;
} log_reader;

static bool are_equal(word_pair a, word_pair b) {
    return a.first == b.first && a.second == b.second;
}

static word_pair from_big_endian(word_pair words) {
    return (word_pair){be32toh(words.first), be32toh(words.second)};
}

static word_pair summands_at(const log_header *header, const void *bytes, size_t offset) {
    word_pair words;
    memcpy(&words, (const char *)bytes + offset, sizeof words);
    return be32toh(header->magic) & 1 ? from_big_endian(words)
                                      : (word_pair){le32toh(words.first), le32toh(words.second)};
}

static word_pair add_to_checksum(const log_header *header, word_pair sum, const void *bytes,
                                 size_t size) {
    for (size_t at = 0; at < size; at += sizeof(word_pair)) {
        word_pair words = summands_at(header, bytes, at);
        sum.first += words.first + sum.second;
        sum.second += words.second + sum.first;
    }
    return sum;
}

static word_pair frame_checksum(const log_reader *self, word_pair before) {
    word_pair sum = add_to_checksum(&self->header, before, self->frame, sizeof(frame_label));
    return add_to_checksum(&self->header, sum, self->frame->page, self->page_size);
}

/* Runs the checksum backward, to the label that would make the frame fit. Gives it as summands. */
static word_pair fitting_label(const log_reader *self) {
    word_pair sum = from_big_endian(self->frame->checksum);
    for (size_t end = self->page_size; end > 0; end -= sizeof(word_pair)) {
        word_pair words = summands_at(&self->header, self->frame->page, end - sizeof(word_pair));
        sum.second -= words.second + sum.first;
        sum.first -= words.first + sum.second;
    }
    return (word_pair){sum.first - self->stored.first - self->stored.second,
                       sum.second - self->stored.second - sum.first};
}

/*
 * The fault may be in the mark itself. One flipped bit can erase it, and a write that is torn
 * inside the frame's header can leave the mark of the frame that lay there before.
 */
static bool broken_frame_was_commit(const log_reader *self) {
    word_pair found = summands_at(&self->header, &self->frame->label, 0);
    word_pair fitting = fitting_label(self);
    if (found.second == 0) {
        return fitting.first == found.first && __builtin_popcount(fitting.second) == 1;
    }
    bool spans_sectors = self->offset % SECTOR_BYTES + sizeof(frame) > SECTOR_BYTES;
    return !spans_sectors || (!self->follows_break && fitting.second != 0);
}

/* Whether the frame continues the one before it, which it then takes the place of. */
static bool pass_frame(log_reader *self) {
    const frame *current = self->frame;
    word_pair stored = from_big_endian(current->checksum);
    word_pair computed = frame_checksum(self, self->stored);
    bool fits =
        are_equal(stored, computed) || are_equal(stored, frame_checksum(self, self->computed));
    self->follows_commit = fits ? current->label.commit_mark != 0 : broken_frame_was_commit(self);
    self->stored = stored;
    self->computed = fits ? stored : computed;
    self->offset += sizeof(frame) + self->page_size;
    self->follows_break =
        !fits || current->label.page_number == 0 || !are_equal(current->salts, self->header.salts);
    return !self->follows_break;
}

static bool read_frame(log_reader *self, FILE *file) {
    return fread(self->frame, sizeof(frame) + self->page_size, 1, file) == 1;
}

static bool holds_later_commit(log_reader *self, FILE *file) {
    bool later_transaction_began = false;
    while (read_frame(self, file)) {
        bool follows_commit = self->follows_commit;
        if (!pass_frame(self)) {
            continue;
        }
        later_transaction_began = later_transaction_began || follows_commit;
        if (later_transaction_began && self->frame->label.commit_mark != 0) {
            return true;
        }
    }
    return false;
}

static wal_condition check_frames(log_reader *self, FILE *file, uint64_t *sound_bytes) {
    do {
        *sound_bytes = self->offset;
    } while (read_frame(self, file) && pass_frame(self));
    return holds_later_commit(self, file) ? WAL_DAMAGED : WAL_SOUND;
}

static bool accept_header(log_reader *self) {
    const log_header *header = &self->header;
    self->page_size = be32toh(header->page_size);
    self->offset = sizeof *header;
    self->stored = from_big_endian(header->checksum);
    self->computed =
        add_to_checksum(header, (word_pair){0}, header, sizeof *header - sizeof header->checksum);
    return (be32toh(header->magic) & ~1U) == MAGIC && __builtin_popcountl(self->page_size) == 1 &&
           self->page_size >= SMALLEST_PAGE && self->page_size <= LARGEST_PAGE &&
           are_equal(self->stored, self->computed);
}

static wal_condition check_file(FILE *file, uint64_t *sound_bytes) {
    log_reader self = {0};
    if (fread(&self.header, sizeof self.header, 1, file) != 1) {
        return WAL_SOUND;
    }
    if (!accept_header(&self)) {
        /* The header is synced before any frame is written, so it is torn only if it is alone. */
        return fgetc(file) == EOF ? WAL_SOUND : WAL_DAMAGED;
    }
    self.frame = malloc(sizeof(frame) + self.page_size);
    wal_condition condition = self.frame ? check_frames(&self, file, sound_bytes) : WAL_UNREADABLE;
    free(self.frame);
    return condition;
}

wal_condition write_ahead_log_check(FILE *file, uint64_t *sound_bytes) {
    *sound_bytes = 0;
    wal_condition condition = check_file(file, sound_bytes);
    return ferror(file) ? WAL_UNREADABLE : condition;
}
