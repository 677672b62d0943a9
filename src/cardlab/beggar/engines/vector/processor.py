"""Which vector instructions the kernels are compiled for."""

from numba.core.registry import cpu_target

# A feature, its lanes, its name, and its instruction that looks bytes up in a table of 16.
_INSTRUCTION_SETS = [
    ("+avx512bw", 64, "AVX-512", "llvm.x86.avx512.pshuf.b.512"),
    ("+avx2", 32, "AVX2", "llvm.x86.avx2.pshuf.b"),
    ("+ssse3", 16, "SSSE3", "llvm.x86.ssse3.pshuf.b.128"),
    ("+neon", 16, "NEON", "llvm.aarch64.neon.tbl1.v16i8"),
]


def instruction_set(triple: str, features: str) -> tuple[int, str, str | None]:
    """The best that a target has. Every aarch64 processor has NEON, whether or not it says so."""
    present = ["+neon"] if triple.startswith(("aarch64-", "arm64-")) else []
    present += features.split(",") if triple.startswith("x86_64-") else []
    for feature, width, name, look_up in _INSTRUCTION_SETS:
        if feature in present:
            return width, name, look_up
    return 16, "portable vectors", None


# Numba's target, which NUMBA_CPU_NAME and NUMBA_CPU_FEATURES can set below the host's.
_TRIPLE, _, _FEATURES = cpu_target.target_context.codegen().magic_tuple()
WIDTH, INSTRUCTIONS, TABLE_LOOK_UP = instruction_set(_TRIPLE, _FEATURES)
