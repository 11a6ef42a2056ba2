"""A kernel for each open page, one more ready for the next, and none left over."""

import asyncio
import os
import sys
from time import monotonic
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

_NAME = "python3"
_SPARE_AFTER_SECONDS = 0.2
_LONGEST_SOCKET_PATH = 100
_LOADING_SECONDS = 120
_ORPHAN_SECONDS = 5


class OwnKernel(KernelSpecManager):
    """Always this interpreter, whatever kernels the user has installed."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {_NAME: ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [sys.executable, "-P", "-m", "gmkit.dashboards.launcher.kernel", "-f", "{connection_file}"]
        return KernelSpec(
            language="python", display_name="gmkit", argv=argv, metadata={"supported_encryption": "curve"}
        )


class Kernels(AsyncMappingKernelManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._spare: asyncio.Task[str] | None = None
        self._deadlines: dict[str, float] = {}
        self._closing = False

    def pre_start_kernel(self, kernel_name: str | None, kwargs: Any) -> Any:
        """Socket files where there are such: another program can take a port before the kernel has bound it."""
        manager, name, kernel_id = super().pre_start_kernel(kernel_name, kwargs)
        stem = os.path.join(self.connection_dir, kernel_id[:8])
        if os.name == "posix" and len(os.fsencode(stem)) <= _LONGEST_SOCKET_PATH:
            manager.transport, manager.ip = "ipc", stem
        return manager, name, kernel_id

    def prepare_spare(self) -> None:
        if self._spare is None and not self._closing:
            self._spare = asyncio.ensure_future(super().start_kernel(kernel_name=_NAME, env=dict(os.environ)))

    async def start_kernel(self, **_: Any) -> str:  # type: ignore[override]
        self.prepare_spare()
        assert self._spare
        spare, self._spare = self._spare, None
        kernel_id = await spare
        if not await self.is_running(kernel_id):
            await self.end(kernel_id)
            kernel_id = await super().start_kernel(kernel_name=_NAME, env=dict(os.environ))
        self._deadlines[kernel_id] = monotonic() + _LOADING_SECONDS
        if not os.environ.get("GMKIT_NO_SPARE_KERNEL"):  # the tests start many servers, and seldom reload
            asyncio.get_running_loop().call_later(_SPARE_AFTER_SECONDS, self.prepare_spare)
        return kernel_id

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)  # type: ignore[no-untyped-call]
        self._deadlines[kernel_id] = monotonic() + _ORPHAN_SECONDS

    async def is_running(self, kernel_id: str) -> bool:
        return kernel_id in self and bool(await self.get_kernel(kernel_id).is_alive())  # type: ignore[misc]

    def is_connected(self, kernel_id: str) -> bool:
        return bool(self._kernel_connections.get(kernel_id))

    async def end(self, kernel_id: str) -> None:
        """At once: a kernel holds nothing that the campaign file lacks."""
        self._deadlines.pop(kernel_id, None)
        if kernel_id in self:
            await self.shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]

    async def end_orphans(self) -> None:
        """A closed tab does not always say so."""
        for kernel_id, deadline in list(self._deadlines.items()):
            if self.is_connected(kernel_id):
                self._deadlines[kernel_id] = monotonic() + _ORPHAN_SECONDS
            elif deadline < monotonic():
                await self.end(kernel_id)

    async def end_all(self) -> None:
        self._closing = True
        if self._spare:
            await asyncio.wait([self._spare])
        await self.shutdown_all(now=True)
