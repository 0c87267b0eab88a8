// Wider vectors for a hot loop in a header, where Highway's per-target inclusion cannot be used.
#pragma once

/// Compiles a static function twice and picks one when the library loads. Neither form fuses
/// multiplications with additions, so both give the same numbers.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define BNI_ALSO_FOR_AVX2 __attribute__((target_clones("avx2", "default")))
#else
#define BNI_ALSO_FOR_AVX2
#endif
