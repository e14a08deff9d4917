"""Installs one conda-forge package with py-rattler: conda_install.py SPEC PREFIX DOWNLOADS."""

import asyncio
import sys
from pathlib import Path

import rattler


async def install(spec: str, prefix: Path, downloads: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    print(f"fetching {len(records)} packages", flush=True)
    await rattler.install(records, target_prefix=prefix, cache_dir=downloads)


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
