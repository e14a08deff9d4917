"""Installs conda-forge packages with py-rattler: conda_install.py PREFIX DOWNLOADS SPEC..."""

import asyncio
import sys
from pathlib import Path

import rattler


async def install(prefix: Path, downloads: Path, specs: list[str]) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    print(f"fetching {len(records)} packages", flush=True)
    await rattler.install(records, target_prefix=prefix, cache_dir=downloads)


if __name__ == "__main__":
    asyncio.run(install(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
