/* A stand-in for NVIDIA's driver, for tests. It is built as stand-in/libcuda.so.1, and runs kernels
 * on the portable CPU path. A process uses it if that folder is in LD_LIBRARY_PATH, or if it has
 * loaded the file before the library first looks for a GPU.
 *
 * Work that is given to a stream is put off until something waits for it, so a missing wait gives a
 * wrong result. New memory holds junk.
 */
#ifndef SV_STAND_IN_H
#define SV_STAND_IN_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Applies settings that are parted by spaces. Those in the environment variable SV_STAND_IN are
 * applied first. Gives 0, or 1 for a setting that it cannot read.
 *
 *   cards=89,61       Each card's compute capability; 90 by default. `cards=` is no card.
 *   version=12090     The CUDA version that the driver serves.
 *   memory=32         Each card's memory, in MiB.
 *   fail=WHAT:N:CODE  The Nth call from now of WHAT fails with that CUDA error. WHAT is a symbol, a
 *                     kernel's name for its launches, or `*` for any call but those that release.
 *                     After 700, 702 or 719 all work fails, as it does in CUDA.
 *   fail=none         No failure is planned, and a sticky one is over.
 *   idle=KERNEL       That kernel's launches succeed and compute nothing. `idle=none` ends it.
 *   only=CARD         `fail` and `idle` concern this card alone; -1 means all.
 *   shuffle=SEED      Streams also make progress at random; 0 ends it.
 *
 * A kernel's name is that of its job or scheme, or else its `name` in the source.
 */
int32_t sv_stand_in_set(const char* settings);

/* Gives one of these figures, or -1 for any other name.
 *
 *   failed          1 if the planned failure has happened
 *   misuses         calls that broke a rule of the driver's; each is explained on standard error
 *   pending         operations that are still in a stream
 *   handles         allocations, streams, events, modules and references to contexts
 *   functions       kernels that have been loaded, ever
 *   contexts        the calling thread's stack of contexts: a decimal digit for each, its card + 1
 *   device-digest   a hash of all device memory, with what was freed since the last `fail`
 *   pinned-digest   the same for the pinned memory that the library keeps for itself
 *   inside          1 while the calling thread is within the driver
 */
int64_t sv_stand_in_get(const char* figure);

/* Gives 1 if device memory, or the library's own pinned memory, holds these bytes. */
int32_t sv_stand_in_holds(const uint8_t* bytes, uint64_t length);

#ifdef __cplusplus
}
#endif

#endif
