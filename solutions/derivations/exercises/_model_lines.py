"""Each SVM's derivation, as lines for the checker."""

from dataclasses import dataclass

from ._formulation import Formulation, Intercept, Loss


@dataclass(frozen=True)
class ModelLines:
    loss: Loss
    intercept: Intercept
    cost: str
    margin: str

    @classmethod
    def of(cls, svm: Formulation) -> "ModelLines":
        margin = "eps" if svm.loss is Loss.TUBE else "m"
        cost = "C_i" if svm.own_costs else "C"
        return cls(svm.loss, svm.intercept, cost, f"{margin}_i" if svm.own_margins else margin)

    @property
    def is_tube(self) -> bool:
        return self.loss is Loss.TUBE

    @property
    def has_mu(self) -> bool:
        """Whether slacks cost in proportion, and so must be kept from being negative."""
        return self.loss in (Loss.HINGE, Loss.TUBE)

    @property
    def has_b(self) -> bool:
        return self.intercept is not Intercept.ABSENT

    @property
    def multipliers(self) -> list[str]:
        """Those that stay in the dual."""
        return ["alpha_i", "beta_i"] if self.is_tube else ["alpha_i"]

    @property
    def primal_variables(self) -> list[str]:
        return ["w", "b", "xi_i"] if self.has_b else ["w", "xi_i"]

    @property
    def score(self) -> str:
        return "w.x_i + b" if self.has_b else "w.x_i"

    @property
    def objective(self) -> str:
        penalty = " + b^2" if self.intercept is Intercept.PENALISED else ""
        return f"1/2 |w|^2{penalty} + sum_i {self.cost} {'xi_i' if self.has_mu else 'xi_i^2'}"

    @property
    def left_sides(self) -> dict[str, str]:
        """Of the primal's constraints, by multiplier."""
        sides = {"alpha_i": f"y_i f_i - {self.margin} + xi_i"}
        if self.is_tube:
            room = f"{self.margin} + xi_i"
            sides = {"alpha_i": f"{room} - y_i + f_i", "beta_i": f"{room} + y_i - f_i"}
        return sides | {"mu_i": "xi_i"} if self.has_mu else sides

    @property
    def primal_constraints(self) -> list[str]:
        relation = "=" if self.loss is Loss.SQUARED else ">="
        return [f"{side} {relation} 0" for side in self.left_sides.values()]

    @property
    def signs(self) -> list[str]:
        """The multiplier of an equation has none."""
        return [] if self.loss is Loss.SQUARED else [f"{name} >= 0" for name in self.left_sides]

    def weight(self, i: str = "i") -> str:
        """Of a point, in w."""
        return f"(alpha_{i} - beta_{i})" if self.is_tube else f"alpha_{i} y_{i}"

    def lagrangian(self, sign: str = "-", without: str = "") -> str:
        terms = [(name, side) for name, side in self.left_sides.items() if name != without]
        return f"L = {self.objective}" + "".join(f" {sign} sum_i {m} ({g})" for m, g in terms)

    @property
    def in_w(self) -> str:
        return f"dL/dw = w - sum_i {self.weight()} x_i = 0"

    @property
    def in_b(self) -> str:
        penalty = "2 b " if self.intercept is Intercept.PENALISED else ""
        return f"dL/db = {penalty}- sum_i {self.weight()} = 0" if self.has_b else ""

    @property
    def in_xi(self) -> str:
        slope = self.cost if self.has_mu else f"2 {self.cost} xi_i"
        return f"dL/dxi_i = {slope} - {' - '.join(self.left_sides)} = 0"

    @property
    def stationarity(self) -> str:
        return lines(self.in_w, self.in_b, self.in_xi)

    @property
    def floors(self) -> str:
        return lines(*self.signs[: len(self.multipliers)])

    @property
    def ceiling(self) -> str:
        total = " + ".join(self.multipliers)
        return f"{total} = {self.cost} - mu_i <= {self.cost}" if self.has_mu else ""

    @property
    def balance(self) -> str:
        return f"sum_i {self.weight()} = 0" if self.intercept is Intercept.FREE else ""

    @property
    def constraints(self) -> str:
        return lines(self.floors, self.ceiling, self.balance) or "none"

    @property
    def gain(self) -> str:
        """The terms of L with no primal variable."""
        if self.is_tube:
            return f"sum_i (y_i (alpha_i - beta_i) - {self.margin} (alpha_i + beta_i))"
        return f"sum_i {self.margin} alpha_i"

    @property
    def from_w(self) -> str:
        return f"sum_ij {self.weight()} {self.weight('j')} x_i.x_j"

    @property
    def from_b(self) -> str:
        return f" - (sum_i {self.weight()})^2/4" if self.intercept is Intercept.PENALISED else ""

    @property
    def from_xi(self) -> str:
        return "" if self.has_mu else f" - sum_i alpha_i^2/(4 {self.cost})"

    @property
    def dual(self) -> str:
        """First each primal variable's own terms, and then with none of them left."""
        b = " + b^2 - 2 b^2" if self.from_b else ""
        xi = f" + sum_i ({self.cost} xi_i^2 - alpha_i xi_i)" if self.from_xi else ""
        return lines(
            f"D = {self.gain} + 1/2 |w|^2 - w.w{b}{xi}",
            f"= {self.gain} - 1/2 {self.from_w}{self.from_b}{self.from_xi}",
        )

    @property
    def answer(self) -> list[str]:
        return [self.lagrangian(), self.stationarity, self.constraints, self.dual]


def lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))
