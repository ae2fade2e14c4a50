"""A relay on loopback between the browser and a test's server, which can stall or cut the connection."""

import socket
import threading
from contextlib import contextmanager, suppress


class Network:
    """`up` is the way to the server and `down` the way back. While one is clear, what is sent on it waits."""

    def __init__(self, listener, server_port):
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.server_port = server_port
        self.up, self.down = threading.Event(), threading.Event()
        #: Set when something is waiting on either way.
        self.stalled = threading.Event()
        self._listener, self._ends, self._deaf, self._refusing = listener, set(), set(), False
        self.mend()

    def mend(self):
        self._refusing = False
        self.stalled.clear()
        self.up.set()
        self.down.set()

    def go_silent(self):
        """The connections that are open stay so, and never carry anything again. New ones work."""
        self._deaf |= self._ends

    def cut(self):
        """Closes every connection, losing what waits, and refuses new ones until `mend`."""
        self._refusing = True
        self.go_silent()
        for end in list(self._ends):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._relay, args=self._listener.accept()[:1], daemon=True).start()

    def _relay(self, browser):
        with browser, suppress(OSError), socket.create_connection(("127.0.0.1", self.server_port)) as server:
            if self._refusing:
                return
            self._ends |= {browser, server}
            back = threading.Thread(target=self._carry, args=(server, browser, self.down), daemon=True)
            back.start()
            self._carry(browser, server, self.up)
            back.join()

    def _carry(self, source, sink, way):
        with suppress(OSError):
            while data := source.recv(2**16):
                if not way.is_set():
                    self.stalled.set()
                way.wait()
                if source not in self._deaf:
                    sink.sendall(data)
        if source not in self._deaf:
            with suppress(OSError):
                sink.shutdown(socket.SHUT_RDWR)


@contextmanager
def flaky_network(server_url):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        network = Network(listener, int(server_url.rpartition(":")[2]))
        threading.Thread(target=network.accept, daemon=True).start()
        try:
            yield network
        finally:
            network.cut()
            network.mend()
            listener.shutdown(socket.SHUT_RDWR)
