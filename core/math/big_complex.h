// An MPC number as a value.
#pragma once

#include <mpc.h>

#include "core/math/big_float.h"
#include "core/math/wide.h"

namespace fieldscope {

class BigComplex {
 public:
  explicit BigComplex(long bits);  // Zero.
  BigComplex(const DecimalComplex& value, long bits);
  BigComplex(const BigComplex& other);
  // Rounds to this number's own precision.
  BigComplex& operator=(const BigComplex& other);
  ~BigComplex() { mpc_clear(value_); }

  mpc_ptr get() { return value_; }
  mpc_srcptr get() const { return value_; }
  mpfr_ptr re() { return mpc_realref(value_); }
  mpfr_srcptr re() const { return mpc_realref(value_); }
  mpfr_ptr im() { return mpc_imagref(value_); }
  mpfr_srcptr im() const { return mpc_imagref(value_); }

  Wide<double> to_wide() const;
  DecimalComplex to_decimal() const;

  bool operator==(const BigComplex& other) const {
    return mpfr_equal_p(re(), other.re()) != 0 && mpfr_equal_p(im(), other.im()) != 0;
  }

 private:
  mpc_t value_;
};

inline bool is_real(const BigComplex& a) { return mpfr_zero_p(a.im()) != 0; }

}  // namespace fieldscope
