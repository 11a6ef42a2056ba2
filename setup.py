"""Lists the packages. Three top-level folders and the manual install inside `gmkit`."""

from setuptools import find_packages, setup

MOVED = {f"gmkit.{folder}": folder for folder in ("extract", "dashboards", "templates")}

packages = find_packages(include=["gmkit", "gmkit.*"], exclude=[f"{name}*" for name in MOVED])
for name, folder in MOVED.items():
    packages += [name, *(f"{name}.{inner}" for inner in find_packages(folder))]

setup(packages=[*packages, "gmkit.docs"], package_dir={"gmkit": "gmkit", "gmkit.docs": "docs", **MOVED})
