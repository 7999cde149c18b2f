from gunheat import Robot


class Bot(Robot):
    def run(self) -> None:
        # starter: self.ahead(100)
        # solution {
        self.ahead(400)
        self.turn_right(90)
        self.ahead(500)
        # solution }
