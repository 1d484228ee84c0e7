"""For `--model counting_recogniser:Counter`: the first segment is "Line 1.", and so on."""


class Counter:
    def __init__(self, settings):
        self._finished = 0

    def transcribe(self, speech):
        self._finished += speech.final
        return f"Line {self._finished}." if speech.final else "Line"
