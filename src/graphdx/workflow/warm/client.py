"""Stands in for a job's Python: has the server run the script, and ends as that process did.

Every job pays for what this imports, so it runs without `site` and without graphdx.
"""

import _socket
import marshal
import os
import sys

address, script = sys.argv[1:]
server = _socket.socket(_socket.AF_UNIX)
try:
    # A socket's path holds only 107 bytes, and a descriptor's is short.
    server.connect(f"/proc/self/fd/{os.open(address, os.O_PATH)}")
except OSError:
    os.execv(sys.executable, [sys.executable, script])
try:
    server.sendall(marshal.dumps((script, dict(os.environ))))
    status = server.recv(1)
except KeyboardInterrupt:
    sys.exit(130)
except OSError:
    status = b""
if not status:
    sys.exit("The process that starts graphdx's jobs was killed. Was the memory full?")
os._exit(status[0])
