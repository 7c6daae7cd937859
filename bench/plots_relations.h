// The relations that plots are timed on: ordinary ones, and one of each kind that plotters get wrong.
#pragma once

#include <array>
#include <string_view>

namespace fieldscope {

struct BenchRelation {
  std::string_view name, formula;
  std::array<double, 4> bounds;  // Left, right, bottom, top.
};

constexpr BenchRelation bench_relations[] = {
    {"and-region", "x^2+y^2<=25 and x^2-y^2<=16", {-6, 6, -6, 6}},
    {"annulus-chain", "1<x^2+y^2<4", {-3, 3, -3, 3}},
    {"astroid", "x^(2/3)+y^(2/3)=1", {-1.5, 1.5, -1.5, 1.5}},
    {"atan2-cut", "atan2(y,x)=1", {-2, 2, -2, 2}},
    {"bicorn", "-y*y*(x*x-9)-(x*x+18*y-9)*(x*x+18*y-9)=0", {-4, 4, -1.9, 1.9}},
    {"cancellation", "y=x^7-7*x^6+21*x^5-35*x^4+35*x^3-21*x^2+7*x-1", {0.8, 1.2, -0.00002, 0.00002}},
    {"circle", "x^2+y^2=1", {-2, 2, -2, 2}},
    {"cool-graph", "exp(sin(x)+cos(y))=sin(exp(x+y))", {-10, 10, -10, 10}},
    {"cube-root", "y=x^(1/3)", {-9, 9, -3, 3}},
    {"cusp", "y^2=x^3", {-2, 2, -2, 2}},
    {"deep-zoom", "x^2+y^2=1", {0.5999999995, 0.6000000005, 0.7999999995, 0.8000000005}},
    {"diamond", "abs(x)+abs(y)=1", {-2, 2, -2, 2}},
    {"disc", "x^2+y^2<1", {-2, 2, -2, 2}},
    {"double-circle", "(x^2+y^2-1)^2=0", {-2, 2, -2, 2}},
    {"double-expanded", "x^2-2*x*y+y^2=0", {-2, 2.1, -2.05, 2}},
    {"elliptic", "y^2=x^3-x", {-3, 3, -3, 3}},
    {"floor-squares", "floor(x)^2+floor(y)^2=25", {-7, 7, -7, 7}},
    {"floor", "y=floor(x)", {-4, 4, -4, 4}},
    {"folium", "x^3+y^3=3*x*y", {-3, 3, -3, 3}},
    {"frontispiece", "x/sin(x)+y/sin(y)=x*y/sin(x*y)", {-10, 10, -10, 10}},
    {"heart-band", "abs(17*x*x-16*abs(x)*y+17*y*y-255)<=5", {-6, 6, -6, 6}},
    {"heart-sextic", "(x^2+y^2-1)^3=x^2*y^3", {-2, 2, -2, 2}},
    {"high-freq", "y=sin(200*x)", {-10, 10, -2, 2}},
    {"isolated-point", "(x-0.3)^2+(y+0.7)^2=0", {-2, 2, -2, 2}},
    {"log", "y=ln(x)", {-2, 6, -10, 3}},
    {"near-miss", "x^2+y^2+0.000001=0", {-2, 2, -2, 2}},
    {"or-curves", "x^2+y^2=1 or y=-cos(x)", {-4, 4, -4, 4}},
    {"overflow", "exp(x^2)=exp(y^2)", {-40, 40, -40, 40}},
    {"point-lattice", "cos(x)+cos(y)=2", {-10, 10, -10, 10}},
    {"pole-implicit", "1/(x^2+y^2-1)=1", {-2, 2, -2, 2}},
    {"reciprocal", "y=1/x", {-5, 5, -5, 5}},
    {"removable", "y=(x-1)/(x-1)", {-3, 3, -3, 3}},
    {"restricted", "y=sin(x) and y>0", {-7, 7, -2, 2}},
    {"sawtooth", "y=mod(x,1)", {-2, 2, -2, 2}},
    {"sin-eq-cos", "sin(x)=cos(y)", {-10, 10, -10, 10}},
    {"sin-exp", "y-x=sin(exp(x+y))", {-5, 5, -5, 5}},
    {"sin-inv", "y=sin(1/x)", {-1, 1, -1.5, 1.5}},
    {"sinc", "y=sin(x)/x", {-10, 10, -2, 2}},
    {"solid-disc", "81-x^2-y^2=abs(81-x^2-y^2)", {-10, 10, -10, 10}},
    {"spike", "y=x*(x-3)/(x-3.001)", {-10, 10, -10, 10}},
    {"sqrt-ineq", "y<sqrt(x)", {-3, 3, -3, 3}},
    {"sqrt-squared", "y=sqrt(x)^2", {-4, 4, -4, 4}},
    {"sqrt", "y=sqrt(x)", {-2, 4, -3, 3}},
    {"square-max", "max(abs(x),abs(y))=1", {-2, 2, -2, 2}},
    {"steep-step", "y=atan(1000000000*(x-1))", {-3, 3, -3, 3}},
    {"tan", "y=tan(x)", {-5, 5, -5, 5}},
    {"tangent-touch", "sin(x)=1", {-10, 10, -10, 10}},
    {"thin-ineq", "abs(x^2+y^2-1)<0.00001", {-2, 2, -2, 2}},
    {"tiny-circle", "(x-1)^2+(y-1)^2=0.000001", {-10, 10, -10, 10}},
    {"x-pow-x", "y=x^x", {0.001, 2, -0.5, 3}},
};

// Each has the slider a, so that moving it leaves no term as it was.
constexpr BenchRelation bench_loop_relations[] = {
    {"fourier-1000", "y=sum(k,1,1000,sin(a k x)/k)", {-6.4, 6.4, -3.6, 3.6}},
    {"fresnel", "y=integral(t,0,x,sin(a t^2))", {-6.4, 6.4, -3.6, 3.6}},
    {"taylor-40", "y=sum(k,0,39,(-1)^k (a x)^(2k+1)/(2k+1)!)", {-32, 32, -18, 18}},
    {"logarithm", "y=integral(t,1,x,a/t)", {-6.4, 6.4, -3.6, 3.6}},
    {"bessel-integral", "y=integral(t,0,pi,cos(a x sin t))", {-6.4, 6.4, -3.6, 3.6}},
    {"charges-20", "sum(k,1,20,1/hypot(x-2cos k,y-2sin k))=9a", {-6.4, 6.4, -3.6, 3.6}},
};

}  // namespace fieldscope
